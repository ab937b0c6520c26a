# One sentence of Switchboard's repair markup (Meteer and Taylor's stylebook): [ reparandum + repair ],
# and {F filler}, {D marker}, {E editing term}, {C conjunction} and {A aside}, each of which may hold the others.
@preprocessor typescript
@{%
import { markupLexer } from '../training/corpora/switchboard/markup-tokens.js';

// The grammar is unambiguous, so each list is extended once and can grow in place.
const append = ([list, item]) => (list.push(item), list);
%}
@lexer markupLexer

items -> null  {% () => [] %}
       | some  {% id %}

some -> item       {% ([item]) => [item] %}
      | some item  {% append %}

item -> %word                                   {% ([token]) => token.text %}
      | %open items %interruption items %close  {% ([, reparandum, , repair]) => ({ reparandum, repair }) %}
      | %openGroup items %closeGroup            {% ([token, items]) => ({ kind: token.text[1], items }) %}

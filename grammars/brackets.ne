# Penn brackets. To keep the chart small, each of these is one token: the opening "(VP", the leaf "(NN cat)",
# and the flat phrase "(NP (DT the) (NN cat))".
@preprocessor typescript
@{%
import { bracketLexer, flatPhraseOf, labelOf, leafOf } from '../tree/bracket-tokens.js';

const first = ([item]) => [item];
// The grammar is unambiguous, so each list is extended once and can grow in place.
const append = ([list, item]) => (list.push(item), list);
const flat = ([token]) => flatPhraseOf(token.text);
const phrase = ([open, children]) => ({ label: labelOf(open.text), children });
%}
@lexer bracketLexer

tree -> %open nodes %close  {% phrase %}
      | %flat               {% flat %}
      | %leaf               {% ([token]) => ({ label: '', children: [leafOf(token.text)] }) %}
      | %empty              {% () => ({ label: '', children: [] }) %}

nodes -> node        {% first %}
       | nodes node  {% append %}

node -> %open nodes %close  {% phrase %}
      | %flat               {% flat %}
      | %leaf               {% ([token]) => leafOf(token.text) %}

# Penn brackets. A whole leaf, "(NN cat)", is one token and so is "(NP": that keeps the chart small.
@preprocessor typescript
@{%
import { bracketLexer, labelOf, leafOf } from '../tree/bracket-tokens.js';

const first = ([item]) => [item];
// The grammar is unambiguous, so each list is extended once and can grow in place.
const append = ([list, item]) => (list.push(item), list);
const phrase = ([open, children]) => ({ label: labelOf(open.text), children });
%}
@lexer bracketLexer

tree -> %open nodes %close  {% phrase %}
      | %leaf               {% ([token]) => ({ label: '', children: [leafOf(token.text)] }) %}
      | %empty              {% () => ({ label: '', children: [] }) %}

nodes -> node        {% first %}
       | nodes node  {% append %}

node -> %open nodes %close  {% phrase %}
      | %leaf               {% ([token]) => leafOf(token.text) %}

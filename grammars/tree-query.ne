# Tree queries, after Tregex (Levy and Andrew 2006). docs/search.md describes them.
@preprocessor typescript
@{%
import { measureTest } from '../core/tree/query-measures.js';
import { labelTests, queryLexer } from '../core/tree/query-tokens.js';

const second = ([, item]) => item;
const append = ([list, , item]) => [...list, item];
%}
@lexer queryLexer

pattern -> node conditions:?  {% ([node, more]) => more ? { ...node, conditions: [...node.conditions, more] } : node %}

node -> "!":? labels     {% ([not, labels]) => ({ negated: not !== null, labels: labelTests(labels), conditions: [] }) %}
      | "(" pattern ")"  {% second %}

labels -> label             {% ([label]) => [label] %}
        | labels "|" label  {% append %}

label -> "@":? (%anything | %name | %quoted | %regex)  {% ([at, [token]]) => ({ at: at !== null, token }) %}

conditions -> options  {% ([any]) => ({ any }) %}

options -> required              {% ([all]) => [{ all }] %}
         | options "|" required  {% ([options, , all]) => [...options, { all }] %}

required -> condition                 {% ([condition]) => [condition] %}
          | required "&":? condition  {% append %}

condition -> %relation node      {% ([relation, node]) => ({ relation: relation.text, node }) %}
           | %measure            {% ([token]) => measureTest(token.text) %}
           | "[" conditions "]"  {% second %}
           | "!" condition       {% ([, not]) => ({ not }) %}

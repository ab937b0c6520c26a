# Tree queries, after Tregex (Levy and Andrew 2006). docs/search.md describes them.
@preprocessor typescript
@{%
import { queryLexer, textTest } from '../core/tree/query-tokens.js';

const second = ([, item]) => item;
const append = ([list, , item]) => [...list, item];
%}
@lexer queryLexer

pattern -> node conditions:?  {% ([node, more]) => more ? { ...node, conditions: [...node.conditions, more] } : node %}

node -> "!":? labels     {% ([not, labels]) => ({ negated: not !== null, labels, conditions: [] }) %}
      | "(" pattern ")"  {% second %}

labels -> label             {% ([label]) => [label] %}
        | labels "|" label  {% append %}

label -> (%anything | %name | %quoted | %regex)  {% ([[token]]) => textTest(token) %}

conditions -> options  {% ([any]) => ({ any }) %}

options -> required              {% ([all]) => [{ all }] %}
         | options "|" required  {% ([options, , all]) => [...options, { all }] %}

required -> condition                 {% ([condition]) => [condition] %}
          | required "&":? condition  {% append %}

condition -> %relation node      {% ([relation, node]) => ({ relation: relation.text, node }) %}
           | "[" conditions "]"  {% second %}
           | "!" condition       {% ([, not]) => ({ not }) %}

# Penn brackets. The tests check the quicker reader in src/core/tree/brackets.ts against this.
# The opening "(VP" is one token, and so is a whole leaf, "(NN cat)", or a whole phrase of leaves, "(NP (DT the) (NN cat))".
@preprocessor typescript
@{%
import { bracketLexer, labelOf, nodeOf } from '../core/tree/bracket-tokens.js';
import { isLeaf } from '../core/tree/tree.js';

// The grammar is unambiguous, so each list is extended once and can grow in place.
const adopt = (parent, child) => (parent.children.push(child), parent);
const asRoot = (node) => (isLeaf(node) ? { label: '', children: [node] } : node);
%}
@lexer bracketLexer

tree -> unclosed %close  {% (parts) => parts[0] %}
      | %whole           {% (parts) => asRoot(nodeOf(parts[0].text)) %}
      | %empty           {% () => ({ label: '', children: [] }) %}

unclosed -> %open                     {% (parts) => ({ label: labelOf(parts[0].text), children: [] }) %}
          | unclosed %whole           {% (parts) => adopt(parts[0], nodeOf(parts[1].text)) %}
          | unclosed unclosed %close  {% (parts) => adopt(parts[0], parts[1]) %}

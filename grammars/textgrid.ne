# A Praat TextGrid. The long, short and ELAN layouts are all the same numbers, strings and flags:
# Praat reads everything else, such as "xmin =" and "intervals [3]:", as comment, and so does the lexer.
# A long file is parsed in parts, cut between labels, because a chart keeps every state until it is dropped.
@preprocessor typescript
@{%
import { textGridLexer, labelOf, numberOf, stringOf } from '../core/documents/formats/textgrid-tokens.js';

// The grammar is unambiguous, so each list is extended once and can grow in place.
const append = ([list, item]) => (list.push(item), list);
%}
@lexer textGridLexer

part -> heading     {% ([heading]) => [heading] %}
      | label       {% ([label]) => [label] %}
      | part tier   {% append %}
      | part label  {% append %}

# File type, object class, start, end, and the number of tiers if there are any.
heading -> %string %string %number %number %exists %number
             {% ([type, , , , , size]) => ({ is: 'heading', line: type.line, size: numberOf(size) }) %}
         | %string %string %number %number %absent
             {% ([type]) => ({ is: 'heading', line: type.line, size: 0 }) %}

# Class, name, start, end, and the number of labels.
tier -> %string %string %number %number %number
          {% ([type, name, , , size]) =>
               ({ is: 'tier', line: type.line, type: stringOf(type), name: stringOf(name), size: numberOf(size) }) %}

label -> %number %number %string
           {% ([start, end, text]) =>
                ({ is: 'interval', line: start.line, start: numberOf(start), end: numberOf(end), ...labelOf(text) }) %}
       | %number %string
           {% ([time, text]) =>
                ({ is: 'point', line: time.line, start: numberOf(time), end: numberOf(time), ...labelOf(text) }) %}

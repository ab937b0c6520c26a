# Hierarchical thematicity: {[On Monday]SP1, [the baker]T1 [said that {[the oven]T1 [was cold]R1}P2]R1}P1
@preprocessor typescript
@{%
import { thematicityLexer } from '../prosody/thematicity/lexer.js';

const group = ([, parts, close]) => ({ label: close.value, parts });
%}
@lexer thematicityLexer

sentence    -> part:+       {% id %}

part        -> %word        {% id %}
             | proposition  {% id %}
             | span         {% id %}

proposition -> %openProposition part:+ %closeProposition  {% group %}
span        -> %openSpan part:+ %closeSpan                {% group %}

# Moves a voice's median pitch by overlap and add, which keeps its formants and its timing.
form Shift
  sentence path
  real median
endform
Read from file: path$
Convert to mono
Change gender: 50, 600, 1, median, 1, 1
Save as WAV file: path$

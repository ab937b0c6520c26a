# Prints the time and the F0 of each frame, with 0 where it is unvoiced.
# The range suits the voice, by the two passes of Hirst (2011): from 0.75 of the first quartile to 2.5 times the third.
# A voice whose median is known gives it, which keeps the first pass from an octave error.
form Pitch
  sentence path
  real median
endform
Read from file: path$
sound = Convert to mono
if median = 0
  To Pitch: 0.01, 50, 700
else
  To Pitch: 0.01, 0.6 * median, 2 * median
endif
low = Get quantile: 0, 0, 0.25, "Hertz"
high = Get quantile: 0, 0, 0.75, "Hertz"
if low <> undefined
  selectObject: sound
  To Pitch: 0.01, 0.75 * low, 2.5 * high
endif
frames = Get number of frames
for frame to frames
  time = Get time from frame number: frame
  f0 = Get value in frame: frame, "Hertz"
  appendInfoLine: fixed$(time, 4), " ", if f0 = undefined then 0 else f0 fi
endfor

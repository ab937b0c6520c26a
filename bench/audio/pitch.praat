# Prints the time and the F0 of each frame, with 0 where it is unvoiced.
form Pitch
  sentence path
endform
Read from file: path$
Convert to mono
To Pitch: 0.01, 75, 600
frames = Get number of frames
for frame to frames
  time = Get time from frame number: frame
  f0 = Get value in frame: frame, "Hertz"
  appendInfoLine: fixed$(time, 4), " ", if f0 = undefined then 0 else f0 fi
endfor

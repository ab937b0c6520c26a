form Track pitch every 10 ms, from 75 to 600 Hz
    sentence File
endform
Read from file: file$
To Pitch: 0.01, 75, 600
voiced = Count voiced frames
writeInfoLine: voiced

% stamped
@timeStamps true
@targetLabel true
@data
(2007-01-01 00:00:00,1),(2007-01-01T00:01:00.5Z,?):(2007-01-02,3):0.5
(1,2),(0,3):(0.5,4):1

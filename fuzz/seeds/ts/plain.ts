# plain
@problemName a
@univariate false
@dimensions 2
@equalLength true
@seriesLength 3
@classLabel true a b
@data
1,?,3e2:4,5,NaN:a
-1,2,3:4,5,6:b

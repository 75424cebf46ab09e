% With cycles.lp (k=1): fewest turns.
h((X,Y),(X+1,Y)) :- go((X,Y),(X+1,Y)).  h((X,Y),(X+1,Y)) :- go((X+1,Y),(X,Y)).
v((X,Y),(X,Y+1)) :- go((X,Y),(X,Y+1)).  v((X,Y),(X,Y+1)) :- go((X,Y+1),(X,Y)).
hor(A;B) :- h(A,B).  ver(A;B) :- v(A,B).
#minimize { 1,A : hor(A), ver(A) }.

% The ways to place n queens.
{ queen(R, 1..n) } = 1 :- R = 1..n.
{ queen(1..n, C) } = 1 :- C = 1..n.
:- D = 2..2 * n, 2 { queen(R, D - R) : R = 1..n }.
:- D = 1 - n..n - 1, 2 { queen(R, R - D) : R = 1..n }.

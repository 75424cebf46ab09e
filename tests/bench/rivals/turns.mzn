% Fewest-turn closed rook tour.
include "circuit.mzn";
int: n; set of int: C = 1..n*n;
array[C] of var C: s;
constraint forall(a in C)(s[a] in {b | b in C where abs((a-1) div n - (b-1) div n) + abs((a-1) mod n - (b-1) mod n) = 1});
constraint circuit(s) :: domain /\ s[1] = 2;
var int: turns = n*n - sum(a in C, d in {1,n} where a-d in C /\ a+d in C)
  ((s[a-d] = a /\ s[a] = a+d) \/ (s[a+d] = a /\ s[a] = a-d));
solve :: int_search(s, input_order, indomain_min) minimize turns;
output ["turns \(turns)\n"];

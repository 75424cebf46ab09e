% The ways to place n queens.
include "all_different_int.mzn";
int: n;
array[1..n] of var 1..n: column;
constraint all_different_int(column);
constraint all_different_int([column[i] + i | i in 1..n]);
constraint all_different_int([column[i] - i | i in 1..n]);
solve :: int_search(column, first_fail, indomain_min) satisfy;
output [];

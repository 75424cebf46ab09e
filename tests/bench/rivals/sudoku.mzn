% Sudoku.
include "all_different_int.mzn";
array[0..80] of 0..9: g;
array[0..8,0..8] of var 1..9: x;
constraint forall(i in 0..80 where g[i] > 0)(x[i div 9, i mod 9] = g[i]);
constraint forall(i in 0..8)(all_different_int(x[i,..]) :: domain /\ all_different_int(x[..,i]) :: domain
  /\ all_different_int([x[i div 3*3+r, i mod 3*3+c] | r, c in 0..2]) :: domain);
solve :: int_search(array1d(x), first_fail, indomain_min) satisfy;

% Arto Inkala's grid of 2012.
g = array1d(0..80, [
  8,0,0,0,0,0,0,0,0, 0,0,3,6,0,0,0,0,0, 0,7,0,0,9,0,2,0,0,
  0,5,0,0,0,7,0,0,0, 0,0,0,0,4,5,7,0,0, 0,0,0,1,0,0,0,3,0,
  0,0,1,0,0,0,0,6,8, 0,0,8,5,0,0,0,1,0, 0,9,0,0,0,0,4,0,0]);

#define MAX(a, b) ((a) > (b) ? (a) : (b))

// T[i][j] = the most pairs that bases i to j of an RNA strand can fold into.
// The bases are 1 to 4, and those that add up to 5 can pair.
void kernel(int n, signed char bases[restrict n], int T[restrict n][n]) {
  for (int i = n - 1; i >= 0; i--)
    for (int j = i + 1; j < n; j++) {
      T[i][j] = MAX(T[i][j], T[i][j - 1]);
      T[i][j] = MAX(T[i][j], T[i + 1][j]);
      if (i < j - 1) {
        int pair = bases[i] + bases[j] == 5 ? 1 : 0;
        T[i][j] = MAX(T[i][j], T[i + 1][j - 1] + pair);
      } else {
        T[i][j] = MAX(T[i][j], T[i + 1][j - 1]);
      }
      for (int k = i + 1; k < j; k++)
        T[i][j] = MAX(T[i][j], T[i][k] + T[k + 1][j]);
    }
}

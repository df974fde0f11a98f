// Turns the edge lengths in D into the lengths of all shortest paths.
void kernel(int n, int D[restrict n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        int detour = D[i][k] + D[k][j];
        D[i][j] = D[i][j] < detour ? D[i][j] : detour;
      }
}

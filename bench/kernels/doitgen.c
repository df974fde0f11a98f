// Multiplies each row of the tensor A by the matrix C, in place.
void kernel(int nr, int nq, int np, double A[restrict nr][nq][np],
            double C[restrict np][np], double row[restrict np]) {
  for (int r = 0; r < nr; r++)
    for (int q = 0; q < nq; q++) {
      for (int p = 0; p < np; p++) {
        row[p] = 0.0;
        for (int s = 0; s < np; s++)
          row[p] += A[r][q][s] * C[s][p];
      }
      for (int p = 0; p < np; p++)
        A[r][q][p] = row[p];
    }
}

// c = the product of the polynomials whose integer coefficients are a and b.
void kernel(int n, int m, int c[restrict n + m], int a[restrict n],
            int b[restrict m]) {
  for (int i = 0; i < n + m; i++)
    c[i] = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      c[i + j] += a[i] * b[j];
}

#include <math.h>

// Smooths an image with Deriche's recursive filter. Each axis is filtered
// forwards into F and backwards into B, and the two are added.
void kernel(int w, int h, float alpha, float In[restrict w][h],
            float Out[restrict w][h], float F[restrict w][h],
            float B[restrict w][h]) {
  float e = expf(-alpha);
  float a1 = (1.0F - e) * (1.0F - e) / (1.0F + 2.0F * alpha * e - e * e);
  float a2 = a1 * e * (alpha - 1.0F);
  float a3 = a1 * e * (alpha + 1.0F);
  float a4 = -a1 * e * e;
  float b1 = 2.0F * e;
  float b2 = -e * e;
  for (int i = 0; i < w; i++) {
    float in1 = 0.0F;
    float out1 = 0.0F;
    float out2 = 0.0F;
    for (int j = 0; j < h; j++) {
      F[i][j] = a1 * In[i][j] + a2 * in1 + b1 * out1 + b2 * out2;
      in1 = In[i][j];
      out2 = out1;
      out1 = F[i][j];
    }
  }
  for (int i = 0; i < w; i++) {
    float in1 = 0.0F;
    float in2 = 0.0F;
    float out1 = 0.0F;
    float out2 = 0.0F;
    for (int j = h - 1; j >= 0; j--) {
      B[i][j] = a3 * in1 + a4 * in2 + b1 * out1 + b2 * out2;
      in2 = in1;
      in1 = In[i][j];
      out2 = out1;
      out1 = B[i][j];
    }
  }
  for (int i = 0; i < w; i++)
    for (int j = 0; j < h; j++)
      Out[i][j] = F[i][j] + B[i][j];
  for (int j = 0; j < h; j++) {
    float in1 = 0.0F;
    float out1 = 0.0F;
    float out2 = 0.0F;
    for (int i = 0; i < w; i++) {
      F[i][j] = a1 * Out[i][j] + a2 * in1 + b1 * out1 + b2 * out2;
      in1 = Out[i][j];
      out2 = out1;
      out1 = F[i][j];
    }
  }
  for (int j = 0; j < h; j++) {
    float in1 = 0.0F;
    float in2 = 0.0F;
    float out1 = 0.0F;
    float out2 = 0.0F;
    for (int i = w - 1; i >= 0; i--) {
      B[i][j] = a3 * in1 + a4 * in2 + b1 * out1 + b2 * out2;
      in2 = in1;
      in1 = Out[i][j];
      out2 = out1;
      out1 = B[i][j];
    }
  }
  for (int i = 0; i < w; i++)
    for (int j = 0; j < h; j++)
      Out[i][j] = F[i][j] + B[i][j];
}

// A strided, padded convolution: seven loops around one statement.

// RUN: pare-opt %s --optimize-loops --remarks-filter=optimize-loops 2>&1 | FileCheck %s
// CHECK: the nest was

!tensor = memref<?x?x?x?xf32>
#inside = affine_set<(y, x, r, q)[h] : (2 * y + r - 1 >= 0, h - 2 * y - r >= 0,
                                        2 * x + q - 1 >= 0, h - 2 * x - q >= 0)>

func.func @convolve(%out: !tensor, %in: !tensor, %weights: !tensor, %images: index, %filters: index,
                    %channels: index, %side: index, %h: index, %window: index) {
  affine.for %n = 0 to %images {
    affine.for %k = 0 to %filters {
      affine.for %y = 0 to %side {
        affine.for %x = 0 to %side {
          affine.for %c = 0 to %channels {
            affine.for %r = 0 to %window {
              affine.for %q = 0 to %window {
                affine.if #inside(%y, %x, %r, %q)[%h] {
                  %pixel = affine.load %in[%n, %c, 2 * %y + %r - 1, 2 * %x + %q - 1] : !tensor
                  %weight = affine.load %weights[%k, %c, %r, %q] : !tensor
                  %old = affine.load %out[%n, %k, %y, %x] : !tensor
                  %term = arith.mulf %pixel, %weight : f32
                  %new = arith.addf %old, %term : f32
                  affine.store %new, %out[%n, %k, %y, %x] : !tensor
                }
              }
            }
          }
        }
      }
    }
  }
  return
}

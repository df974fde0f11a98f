//===- Print.h - Printing scalars ---------------------------------*- C -*-===//

#ifndef PARE_RUNTIME_PRINT_H
#define PARE_RUNTIME_PRINT_H

#include <stdint.h>

/// The values of 16-bit floats, given their bits.
float pare_widen_f16(uint16_t bits);
float pare_widen_bf16(uint16_t bits);

#endif // PARE_RUNTIME_PRINT_H

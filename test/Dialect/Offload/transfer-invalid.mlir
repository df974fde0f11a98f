// RUN: pare-opt %s --split-input-file --verify-diagnostics

func.func @host_load(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{uses a mirror on the host}}
  %x = memref.load %d[%n] : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @mirror_or_buffer(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{takes a mirror, and must give a ranked one}}
  %e = arith.select %c, %d, %a : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @no_mirror(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-error @below {{needs a mirror, which 'offload.map' gives}}
  offload.to_host %a : memref<?xf32>
  return
}

// -----

func.func @unmap_of_a_buffer(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-error @below {{needs the result of an 'offload.map'}}
  offload.unmap %a : memref<?xf32>
  return
}

// -----

func.func @no_unmap(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-error @below {{needs an 'offload.unmap' on every path}}
  %d = offload.map %a : memref<?xf32>
  cf.cond_br %c, ^unmap, ^exit
^unmap:
  offload.unmap %d : memref<?xf32>
  cf.br ^exit
^exit:
  return
}

// -----

func.func @mapped_again(%a: memref<?xf32>, %n: index, %c: i1) {
  cf.br ^loop
^loop:
  // expected-error @below {{needs an 'offload.unmap' on every path}}
  %d = offload.map %a : memref<?xf32>
  cf.cond_br %c, ^loop, ^exit
^exit:
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @unmap_in_a_branch(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  scf.if %c {
    // expected-error @below {{must be in the region of its map}}
    offload.unmap %d : memref<?xf32>
  }
  return
}

// -----

func.func @use_after_unmap(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  // expected-error @below {{uses a mirror that may have been unmapped}}
  offload.to_device %d[%n][%n] : memref<?xf32>
  return
}

// -----

func.func @unmap_twice(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  // expected-error @below {{uses a mirror that may have been unmapped}}
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @unmap_in_a_loop(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  cf.br ^loop
^loop:
  // expected-error @below {{uses a mirror that may have been unmapped}}
  offload.unmap %d : memref<?xf32>
  cf.cond_br %c, ^loop, ^exit
^exit:
  return
}

// -----

func.func @shared_by_threads(%a: memref<?xf32>, %n: index, %c: i1) {
  // expected-note @below {{the mirror is made here}}
  %d = offload.map %a : memref<?xf32>
  scf.forall (%i) in (%n) {
    // expected-error @below {{uses a mirror in a region that may run in parallel}}
    offload.to_device %d[%i][%n] : memref<?xf32>
  }
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @wrong_rank(%a: memref<?xf32>, %n: index, %c: i1) {
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{needs an offset and a size for each dimension}}
  offload.update %d[%n, %n][%n] : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @wrong_rank_to_device(%a: memref<?xf32>, %n: index, %c: i1) {
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{expected an offset and a size for each dimension}}
  offload.to_device %d[%n, %n][%n, %n] : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @two_mirrors(%a: memref<?xf32>, %n: index, %c: i1) {
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{expected parts of one mirror}}
  offload.to_device %d[%n][%n], %a[%n][%n] : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

// -----

func.func @discard_of_two_parts(%a: memref<?xf32>, %n: index, %c: i1) {
  %d = offload.map %a : memref<?xf32>
  // expected-error @below {{can discard only one part}}
  offload.to_device discard %d[%n][%n], %d[%n][%n] : memref<?xf32>
  offload.unmap %d : memref<?xf32>
  return
}

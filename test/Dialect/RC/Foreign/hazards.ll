; Each function tempts the optimizer into one mistake, and must run as before.
; RUN: %judge %s
; RUN: %judge %s --imprecise
; RUN: %judge %s --runtime=objc
; RUN: %judge %s --runtime=objc --imprecise

; The comments that start with `naive` make that mistake, and each one shows.
; RUN: not %judge %s --optimizer=naive | FileCheck %s -DALL=25
; RUN: not %judge %s --optimizer=naive --imprecise | FileCheck %s -DALL=24
; CHECK: {{^}}[[ALL]] of [[ALL]] functions are wrong

; The hazards that need large functions are in large.test.

@seen = external global i64
@shelf = external global ptr
@handshake = external global i32

declare ptr @retain(ptr)
declare void @release(ptr)
declare i1 @is_unique(ptr)
declare void @use(ptr)
declare void @note(i64)
declare ptr @create()
declare ptr @hide(ptr)
declare void @keep(ptr)
declare void @adopt(ptr)
declare void @acquire(ptr, i64)
declare void @surrender(ptr, i64)
declare void @consume(ptr)
declare void @drop()
declare void @startThread()
declare void @spin()
declare void @finish()

; Releasing %y frees %x if they are one object.
; inputs: 0; worlds: same apart
define void @hidden_alias(ptr %x, ptr %y, i64 %n) {
  call void @adopt(ptr %y)
  call ptr @retain(ptr %x) ; naive:
  call void @release(ptr %y)
  call void @use(ptr %x)
  call void @release(ptr %x) ; naive:
  ret void
}

; The field dies with its owner unless it is retained.
; inputs: 0
define void @owner_and_field(ptr %x, ptr %y, i64 %n) {
  %owner = call ptr @create()
  %address = getelementptr i8, ptr %owner, i64 8
  %field = load ptr, ptr %address
  call ptr @retain(ptr %field) ; naive:
  call void @release(ptr %owner)
  call void @use(ptr %field)
  call void @release(ptr %field) ; naive:
  ret void
}

; The outer reference is given up under another name, and the inner pair is all that is left.
; inputs: 0; worlds: same
define void @false_nesting(ptr %x, ptr %y, i64 %n) {
  call ptr @retain(ptr %x)
  call ptr @retain(ptr %x) ; naive:
  call void @release(ptr %y)
  call void @drop()
  call void @use(ptr %x)
  call ptr @retain(ptr %x)
  call void @release(ptr %x) ; naive:
  call void @release(ptr %x)
  ret void
}

; References come and go through addresses that are computed, and are the object all the same.
; inputs: 0
define void @computed_names(ptr %x, ptr %y, i64 %n) {
  %same = getelementptr i8, ptr %x, i64 %n
  %again = getelementptr i16, ptr %x, i64 %n
  call ptr @retain(ptr %x)
  call ptr @retain(ptr %x) ; naive:
  call void @release(ptr %same)
  call void @drop()
  call void @use(ptr %x)
  call ptr @retain(ptr %again)
  call void @release(ptr %x) ; naive:
  call void @release(ptr %x)
  ret void
}

; The first retain pays for the callee, so it does not enclose the second.
; inputs: 0
define void @consuming_callee(ptr %x, ptr %y, i64 %n) {
  call ptr @retain(ptr %x)
  call ptr @retain(ptr %x) ; naive:
  call void @consume(ptr %x)
  call void @drop()
  call void @use(ptr %x)
  call void @release(ptr %x) ; naive:
  ret void
}

; Sunk to the first call that can release, the retain would run once for each trip.
; inputs: 0 1 3
define void @into_a_loop(ptr %x, ptr %y, i64 %n) {
entry:
  call ptr @retain(ptr %x) ; naive:
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %body]
  %more = icmp ult i64 %i, %n
  br i1 %more, label %body, label %done
body:
  ; naive: call ptr @retain(ptr %x)
  call void @drop()
  call void @use(ptr %x)
  %next = add i64 %i, 1
  br label %head
done:
  call void @release(ptr %x)
  ret void
}

; %front is %x only after an even number of trips.
; inputs: 0 1 2 3; worlds: apart same
define void @swapped_in_a_loop(ptr %x, ptr %y, i64 %n) {
entry:
  call ptr @retain(ptr %x) ; naive:
  call ptr @retain(ptr %y)
  br label %head
head:
  %front = phi ptr [%x, %entry], [%back, %head]
  %back = phi ptr [%y, %entry], [%front, %head]
  %i = phi i64 [0, %entry], [%next, %head]
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %n
  br i1 %more, label %head, label %done
done:
  call void @release(ptr %front) ; naive:
  call void @drop()
  call void @use(ptr %back)
  call void @release(ptr %back)
  ret void
}

; The retain dominates both releases, but one path runs the two of them.
; inputs: 0 1
define void @release_reaches_release(ptr %x, ptr %y, i64 %n) {
entry:
  %twice = trunc i64 %n to i1
  br i1 %twice, label %gain, label %start
gain:
  call void @adopt(ptr %x)
  br label %start
start:
  call ptr @retain(ptr %x) ; naive:
  br i1 %twice, label %first, label %second
first:
  call void @release(ptr %x) ; naive:
  br label %second
second:
  call void @release(ptr %x) ; naive:
  ret void
}

; One early exit has a release of its own, and the other has none.
; inputs: 0 1 2
define void @error_exit(ptr %x, ptr %y, i64 %n) {
entry:
  call ptr @retain(ptr %x) ; naive:
  switch i64 %n, label %done [i64 1, label %tidy
                              i64 2, label %fatal]
tidy:
  call void @release(ptr %x)
  ret void
fatal:
  call void @drop()
  call void @use(ptr %x)
  call void @finish()
  unreachable
done:
  call void @release(ptr %x) ; naive:
  ret void
}

; The loop never reaches the release, so lifting must not put one before it.
; inputs: 0 1
define void @endless_loop(ptr %x, ptr %y, i64 %n) {
entry:
  call ptr @retain(ptr %x)
  call void @drop()
  call void @use(ptr %x)
  %stay = trunc i64 %n to i1
  br i1 %stay, label %enter, label %done
enter:
  ; naive: call void @release(ptr %x)
  br label %forever
forever:
  call void @spin()
  br label %forever
done:
  call void @release(ptr %x)
  ret void
}

; Only the edges into %risky need the retain, and neither has a block of its own.
; inputs: 0 1 2 3
define void @critical_edge(ptr %x, ptr %y, i64 %n) {
entry:
  %low = trunc i64 %n to i1
  %high = icmp ugt i64 %n, 1
  call ptr @retain(ptr %x) ; naive:
  br i1 %low, label %risky, label %middle
middle:
  ; naive: call ptr @retain(ptr %x)
  br i1 %high, label %risky, label %done
risky:
  call void @drop()
  call void @use(ptr %x)
  br label %done
done:
  call void @release(ptr %x)
  ret void
}

; Another thread drops its reference as soon as it sees the store.
; inputs: 0; worlds: apart
define void @publication(ptr %x, ptr %y, i64 %n) {
entry:
  call void @startThread()
  call ptr @retain(ptr %x) ; naive:
  store atomic i32 1, ptr @handshake release, align 4
  br label %wait
wait:
  %busy = load atomic i32, ptr @handshake acquire, align 4
  %again = icmp ne i32 %busy, 0
  br i1 %again, label %wait, label %done
done:
  ; naive: call ptr @retain(ptr %x)
  %payload = load i64, ptr %x
  store i64 %payload, ptr @seen
  call void @release(ptr %x)
  ret void
}

; Nothing uses the object, but its destructor has to print after the note.
; inputs: 0 1; precise
define void @promised_lifetime(ptr %x, ptr %y, i64 %n) {
  %first = trunc i64 %n to i1
  %chosen = select i1 %first, ptr %x, ptr %y
  call ptr @retain(ptr %chosen) ; naive:
  call void @drop()
  call void @note(i64 1)
  call void @release(ptr %chosen) ; naive:
  ret void
}

; The pair can go, but what the retain returned is still needed.
; inputs: 0
define void @result_of_a_retain(ptr %x, ptr %y, i64 %n) {
  %same = call ptr @retain(ptr %x) ; naive: %same = inttoptr i64 0 to ptr
  call void @release(ptr %x) ; naive:
  call void @use(ptr %same)
  ret void
}

; A global has the only other reference, and a declared or indirect callee clears it.
; inputs: 0 1
define void @opaque_call(ptr %x, ptr %y, i64 %n) {
entry:
  %callee = call ptr @hide(ptr @drop)
  %new = call ptr @create()
  store ptr %new, ptr @shelf
  call ptr @retain(ptr %new) ; naive:
  %which = trunc i64 %n to i1
  br i1 %which, label %direct, label %indirect
direct:
  call void @drop()
  br label %done
indirect:
  call void %callee()
  br label %done
done:
  call void @use(ptr %new)
  call void @release(ptr %new) ; naive:
  ret void
}

; %y is another object, but its destructor drops %x.
; inputs: 0; worlds: destructor owner
define void @destructor_chain(ptr %x, ptr %y, i64 %n) {
  call void @adopt(ptr %y)
  call ptr @retain(ptr %x) ; naive:
  call void @release(ptr %y)
  call void @use(ptr %x)
  call void @release(ptr %x) ; naive:
  ret void
}

; The two conditions are independent. The end of the function settles the difference.
; inputs: 0 1 2 3
define void @one_sided_branch(ptr %x, ptr %y, i64 %n) {
entry:
  %gains = trunc i64 %n to i1
  %loses = icmp ugt i64 %n, 1
  %up = zext i1 %gains to i64
  %down = zext i1 %loses to i64
  %difference = sub i64 %up, %down
  %owned = add i64 %difference, 2
  call void @acquire(ptr %x, i64 2)
  br i1 %gains, label %gain, label %middle
gain:
  call ptr @retain(ptr %x) ; naive:
  br label %middle
middle:
  br i1 %loses, label %lose, label %done
lose:
  call void @release(ptr %x) ; naive:
  br label %done
done:
  call void @surrender(ptr %x, i64 %owned)
  ret void
}

; inputs: 1 2 3
define void @unequal_frequency_retain_in_the_loop(ptr %x, ptr %y, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  call ptr @retain(ptr %x) ; naive:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  call void @release(ptr %x) ; naive:
  call void @surrender(ptr %x, i64 %i)
  ret void
}

; inputs: 1 2 3
define void @unequal_frequency_release_in_the_loop(ptr %x, ptr %y, i64 %n) {
entry:
  %extra = sub i64 %n, 1
  call void @acquire(ptr %x, i64 %extra)
  call ptr @retain(ptr %x) ; naive:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  call void @release(ptr %x) ; naive:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Each retain is for the next trip's release. The first and the last have no partner.
; inputs: 1 2 3
define void @backedge_pair(ptr %x, ptr %y, i64 %n) {
entry:
  %first = call ptr @create()
  br label %loop
loop:
  %old = phi ptr [%first, %entry], [%x, %loop]
  %i = phi i64 [0, %entry], [%next, %loop]
  call void @release(ptr %old) ; naive:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  call ptr @retain(ptr %x) ; naive:
  br i1 %more, label %loop, label %done
done:
  call void @consume(ptr %x)
  ret void
}

; inputs: 0
define void @two_retains_one_release(ptr %x, ptr %y, i64 %n) {
  call ptr @retain(ptr %x) ; naive:
  call ptr @retain(ptr %x) ; naive:
  call void @release(ptr %x) ; naive:
  store ptr %x, ptr @shelf
  ret void
}

; The release frees the object unless it was kept, so the retain does not undo it.
; inputs: 0 1
define void @release_then_retain(ptr %x, ptr %y, i64 %n) {
entry:
  %new = call ptr @create()
  %kept = trunc i64 %n to i1
  br i1 %kept, label %keep, label %middle
keep:
  call void @keep(ptr %new)
  br label %middle
middle:
  call void @release(ptr %new) ; naive:
  br i1 %kept, label %again, label %done
again:
  call ptr @retain(ptr %new) ; naive:
  call void @consume(ptr %new)
  br label %done
done:
  ret void
}

; The last use of the object is through a pointer into it.
; inputs: 0
define void @derived_pointer(ptr %x, ptr %y, i64 %n) {
  call ptr @retain(ptr %x)
  call void @drop()
  %end = getelementptr i8, ptr %x, i64 8
  ; naive: call void @release(ptr %x)
  %start = getelementptr i8, ptr %end, i64 -8
  %payload = load i64, ptr %start
  store i64 %payload, ptr @seen
  call void @release(ptr %x) ; naive:
  ret void
}

; The first retain goes to a global, and the one in @share to its caller.
; inputs: 0; worlds: apart same
define void @escape(ptr %x, ptr %y, i64 %n) {
  call ptr @retain(ptr %x)
  store ptr %x, ptr @shelf
  call ptr @retain(ptr %x) ; naive:
  %shared = call ptr @share(ptr %y)
  call void @drop()
  call void @use(ptr %x)
  call void @release(ptr %x) ; naive:
  call void @use(ptr %shared)
  call void @release(ptr %shared)
  ret void
}

; Without the pair, the object looks unique. Objective-C has no such test.
; inputs: 0; runtimes: user
define void @observed_count(ptr %x, ptr %y, i64 %n) {
  %new = call ptr @create()
  call ptr @retain(ptr %new) ; naive:
  call i1 @is_unique(ptr %new)
  call void @release(ptr %new) ; naive:
  call void @release(ptr %new)
  ret void
}

define ptr @share(ptr %object) {
  %result = call ptr @retain(ptr %object)
  ret ptr %result
}

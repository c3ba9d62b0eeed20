; Each scalar type gets a variable, indices are renumbered, and parts of one member are unwrapped.
; RUN: llvm-spirv %s --split-structs --emit=llvm -S -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll

%Hit = type { float, i16, float }
%Box = type { double* }
%Ray = type { i16, %Hit, [3 x float], %Box }

; CHECK-DAG: %Ray.part0 = type { i16, i16 }
; CHECK-DAG: %Ray.part1 = type { %Hit.part0, [3 x float] }
; CHECK-DAG: %Hit.part0 = type { float, float }

; CHECK-LABEL: @members(
; CHECK-NEXT: %ray.part0 = alloca %Ray.part0, align 8
; CHECK-NEXT: %ray.part1 = alloca %Ray.part1, align 8
; CHECK-NEXT: %ray.part2 = alloca double*, align 8
; CHECK-NEXT: %ray = alloca %Ray, align 8
; CHECK-NEXT: %hit.part0 = getelementptr %Ray.part1, %Ray.part1* %ray.part1, i32 0, i32 0
; CHECK-NEXT: %hit.part1 = getelementptr %Ray.part0, %Ray.part0* %ray.part0, i32 0, i32 1
; CHECK-NEXT: %far = getelementptr %Hit.part0, %Hit.part0* %hit.part0, i32 0, i32 1
; CHECK-NEXT: store float 1.000000e+00, float* %far
; CHECK-NEXT: store i16 2, i16* %hit.part1
; CHECK-NEXT: %lane = getelementptr %Ray.part1, %Ray.part1* %ray.part1, i32 0, i32 1, i32 %n
; CHECK-NEXT: store float 3.000000e+00, float* %lane
; CHECK-NEXT: store double* null, double** %ray.part2
define void @members(i32 %n) {
  %ray = alloca %Ray, align 8
  %hit = getelementptr inbounds %Ray, %Ray* %ray, i32 0, i32 1
  %far = getelementptr inbounds %Hit, %Hit* %hit, i32 0, i32 2
  store float 1.0, float* %far
  %id = getelementptr inbounds %Hit, %Hit* %hit, i32 0, i32 1
  store i16 2, i16* %id
  %lane = getelementptr inbounds %Ray, %Ray* %ray, i32 0, i32 2, i32 %n
  store float 3.0, float* %lane
  %boxed = getelementptr inbounds %Ray, %Ray* %ray, i32 0, i32 3, i32 0
  store double* null, double** %boxed
  ret void
}

; The second float moves from offset 8 to offset 4.
; CHECK-LABEL: @alignment(
; CHECK: load float, float* %far, align 4
define float @alignment() {
  %hit = alloca %Hit, align 8
  %far = getelementptr %Hit, %Hit* %hit, i32 0, i32 2
  %value = load float, float* %far, align 8
  ret float %value
}

; CHECK-LABEL: @lifetime(
; CHECK: [[FLOATS:%.+]] = bitcast %Hit.part0* %hit.part0 to i8*
; CHECK-NEXT: @llvm.lifetime.start.p0i8(i64 8, i8* [[FLOATS]])
; CHECK-NEXT: [[SHORT:%.+]] = bitcast i16* %hit.part1 to i8*
; CHECK-NEXT: @llvm.lifetime.start.p0i8(i64 2, i8* [[SHORT]])
; CHECK-NEXT: ret void
define void @lifetime() {
  %hit = alloca %Hit
  %bytes = bitcast %Hit* %hit to i8*
  call void @llvm.lifetime.start.p0i8(i64 12, i8* %bytes)
  ret void
}

; CHECK-LABEL: @leading_bytes(
; CHECK: ptrtoint [2 x i32]* %pair.part0 to i64
define i32 @leading_bytes() {
  %pair = alloca { [2 x i32], float }, align 8
  %address = ptrtoint { [2 x i32], float }* %pair to i64
  %second = or i64 %address, 4
  %pointer = inttoptr i64 %second to i32*
  %value = load i32, i32* %pointer
  ret i32 %value
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%Ray.part0 = type { i16, i16 }
%Ray.part1 = type { %Hit.part0, [3 x float] }
%Hit.part0 = type { float, float }
%Ray = type { i16, %Hit, [3 x float], %Box }
%Hit = type { float, i16, float }
%Box = type { double* }
%structtype = type { [2 x i32], float }

define spir_func void @members(i32 %n) #0 {
  %ray.part0 = alloca %Ray.part0, align 8
  %ray.part1 = alloca %Ray.part1, align 8
  %ray.part2 = alloca double*, align 8
  %ray = alloca %Ray, align 8
  %hit.part0 = getelementptr %Ray.part1, %Ray.part1* %ray.part1, i32 0, i32 0
  %hit.part1 = getelementptr %Ray.part0, %Ray.part0* %ray.part0, i32 0, i32 1
  %far = getelementptr %Hit.part0, %Hit.part0* %hit.part0, i32 0, i32 1
  store float 1.000000e+00, float* %far, align 4
  store i16 2, i16* %hit.part1, align 2
  %lane = getelementptr %Ray.part1, %Ray.part1* %ray.part1, i32 0, i32 1, i32 %n
  store float 3.000000e+00, float* %lane, align 4
  store double* null, double** %ray.part2, align 8
  ret void
}

define spir_func float @alignment() #0 {
  %hit.part0 = alloca %Hit.part0, align 8
  %hit.part1 = alloca i16, align 8
  %hit = alloca %Hit, align 8
  %far = getelementptr %Hit.part0, %Hit.part0* %hit.part0, i32 0, i32 1
  %value = load float, float* %far, align 4
  ret float %value
}

define spir_func void @lifetime() #0 {
  %hit.part0 = alloca %Hit.part0, align 8
  %hit.part1 = alloca i16, align 8
  %hit = alloca %Hit, align 8
  %bytes = bitcast %Hit* %hit to i8*
  %1 = bitcast %Hit.part0* %hit.part0 to i8*
  call void @llvm.lifetime.start.p0s_Hit.part0s(i64 8, %Hit.part0* %hit.part0)
  %2 = bitcast i16* %hit.part1 to i8*
  call void @llvm.lifetime.start.p0i16(i64 2, i16* %hit.part1)
  ret void
}

define spir_func i32 @leading_bytes() #0 {
  %pair.part0 = alloca [2 x i32], align 8
  %pair.part1 = alloca float, align 8
  %pair = alloca %structtype, align 8
  %address = ptrtoint [2 x i32]* %pair.part0 to i64
  %second = or i64 %address, 4
  %pointer = inttoptr i64 %second to i32*
  %value = load i32, i32* %pointer, align 4
  ret i32 %value
}

declare void @llvm.lifetime.start.p0s_Hit.part0s(i64, %Hit.part0*)

declare void @llvm.lifetime.start.p0i16(i64, i16*)

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{!"cl_doubles"}
!5 = !{i16 0, i16 0}

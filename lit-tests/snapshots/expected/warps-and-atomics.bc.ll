; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i1 }

@.str = internal unnamed_addr addrspace(2) constant [159 x i8] c"warp did not run: in a block of this shape, the device's sub-groups are not warps. Make blockDim.x a multiple of 32, or translate with --cuda-portable-warps.\0A\00", align 1

; Function Attrs: convergent noinline nounwind
define internal spir_func i32 @_Z9neighbouri.device(i32 %0) #0 {
  %2 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %3 = insertelement <3 x i64> poison, i64 %2, i32 0
  %4 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %5 = insertelement <3 x i64> %3, i64 %4, i32 1
  %6 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %7 = insertelement <3 x i64> %5, i64 %6, i32 2
  %8 = extractelement <3 x i64> %7, i32 0
  %9 = select i1 true, i64 %8, i64 0
  %10 = trunc i64 %9 to i32
  %11 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %12 = insertelement <3 x i64> poison, i64 %11, i32 0
  %13 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %14 = insertelement <3 x i64> %12, i64 %13, i32 1
  %15 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %16 = insertelement <3 x i64> %14, i64 %15, i32 2
  %17 = extractelement <3 x i64> %16, i32 1
  %18 = select i1 true, i64 %17, i64 0
  %19 = trunc i64 %18 to i32
  %20 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %21 = insertelement <3 x i64> poison, i64 %20, i32 0
  %22 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %23 = insertelement <3 x i64> %21, i64 %22, i32 1
  %24 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %25 = insertelement <3 x i64> %23, i64 %24, i32 2
  %26 = extractelement <3 x i64> %25, i32 2
  %27 = select i1 true, i64 %26, i64 0
  %28 = trunc i64 %27 to i32
  %29 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %30 = insertelement <3 x i64> poison, i64 %29, i32 0
  %31 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %32 = insertelement <3 x i64> %30, i64 %31, i32 1
  %33 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %34 = insertelement <3 x i64> %32, i64 %33, i32 2
  %35 = extractelement <3 x i64> %34, i32 0
  %36 = select i1 true, i64 %35, i64 1
  %37 = trunc i64 %36 to i32
  %38 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %39 = insertelement <3 x i64> poison, i64 %38, i32 0
  %40 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %41 = insertelement <3 x i64> %39, i64 %40, i32 1
  %42 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %43 = insertelement <3 x i64> %41, i64 %42, i32 2
  %44 = extractelement <3 x i64> %43, i32 1
  %45 = select i1 true, i64 %44, i64 1
  %46 = trunc i64 %45 to i32
  %47 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %48 = insertelement <3 x i64> poison, i64 %47, i32 0
  %49 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %50 = insertelement <3 x i64> %48, i64 %49, i32 1
  %51 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %52 = insertelement <3 x i64> %50, i64 %51, i32 2
  %53 = extractelement <3 x i64> %52, i32 2
  %54 = select i1 true, i64 %53, i64 1
  %55 = trunc i64 %54 to i32
  %56 = mul i32 %28, %46
  %57 = add i32 %56, %19
  %58 = mul i32 %57, %37
  %59 = add i32 %58, %10
  %60 = zext i32 %59 to i64
  %61 = trunc i64 %60 to i32
  %62 = and i32 %61, 31
  %63 = xor i32 %62, 1
  %64 = icmp sle i32 %63, 31
  %65 = select i1 %64, i32 %63, i32 %62
  %66 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %0, i32 %65) #4
  ret i32 %66
}

; Function Attrs: noinline nounwind
define spir_kernel void @warp(ptr addrspace(1) captures(none) %0) #1 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !intel_reqd_sub_group_size !9 !reqd_sub_group_size !9 {
launch:
  %1 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %2 = insertelement <3 x i64> poison, i64 %1, i32 0
  %3 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %4 = insertelement <3 x i64> %2, i64 %3, i32 1
  %5 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %7 = extractelement <3 x i64> %6, i32 0
  %8 = select i1 true, i64 %7, i64 1
  %9 = trunc i64 %8 to i32
  %10 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %11 = insertelement <3 x i64> poison, i64 %10, i32 0
  %12 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %13 = insertelement <3 x i64> %11, i64 %12, i32 1
  %14 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %15 = insertelement <3 x i64> %13, i64 %14, i32 2
  %16 = extractelement <3 x i64> %15, i32 1
  %17 = select i1 true, i64 %16, i64 1
  %18 = trunc i64 %17 to i32
  %19 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %20 = insertelement <3 x i64> poison, i64 %19, i32 0
  %21 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %22 = insertelement <3 x i64> %20, i64 %21, i32 1
  %23 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %24 = insertelement <3 x i64> %22, i64 %23, i32 2
  %25 = extractelement <3 x i64> %24, i32 2
  %26 = select i1 true, i64 %25, i64 1
  %27 = trunc i64 %26 to i32
  %28 = call spir_func i32 @_Z18get_num_sub_groupsv() #3
  %29 = mul i32 %18, %27
  %30 = mul i32 %9, %29
  %31 = add i32 %30, 31
  %32 = udiv i32 %31, 32
  %33 = add i32 %9, 31
  %34 = udiv i32 %33, 32
  %35 = urem i32 %9, 32
  %36 = mul i32 %34, %29
  %37 = icmp eq i32 %35, 0
  %38 = icmp eq i32 %29, 1
  %39 = or i1 %37, %38
  %40 = icmp ne i32 %28, %36
  %41 = or i1 %39, %40
  %42 = icmp ule i32 %28, %32
  %43 = and i1 %41, %42
  br i1 %43, label %44, label %no.warps

44:                                               ; preds = %launch
  %45 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %46 = insertelement <3 x i64> poison, i64 %45, i32 0
  %47 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %48 = insertelement <3 x i64> %46, i64 %47, i32 1
  %49 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %50 = insertelement <3 x i64> %48, i64 %49, i32 2
  %51 = extractelement <3 x i64> %50, i32 0
  %52 = select i1 true, i64 %51, i64 0
  %53 = trunc i64 %52 to i32
  %54 = mul nuw nsw i32 %53, 10
  %55 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %56 = insertelement <3 x i64> poison, i64 %55, i32 0
  %57 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %58 = insertelement <3 x i64> %56, i64 %57, i32 1
  %59 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %60 = insertelement <3 x i64> %58, i64 %59, i32 2
  %61 = extractelement <3 x i64> %60, i32 0
  %62 = select i1 true, i64 %61, i64 0
  %63 = trunc i64 %62 to i32
  %64 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %65 = insertelement <3 x i64> poison, i64 %64, i32 0
  %66 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %67 = insertelement <3 x i64> %65, i64 %66, i32 1
  %68 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %69 = insertelement <3 x i64> %67, i64 %68, i32 2
  %70 = extractelement <3 x i64> %69, i32 1
  %71 = select i1 true, i64 %70, i64 0
  %72 = trunc i64 %71 to i32
  %73 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %74 = insertelement <3 x i64> poison, i64 %73, i32 0
  %75 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %76 = insertelement <3 x i64> %74, i64 %75, i32 1
  %77 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %78 = insertelement <3 x i64> %76, i64 %77, i32 2
  %79 = extractelement <3 x i64> %78, i32 2
  %80 = select i1 true, i64 %79, i64 0
  %81 = trunc i64 %80 to i32
  %82 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %83 = insertelement <3 x i64> poison, i64 %82, i32 0
  %84 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %85 = insertelement <3 x i64> %83, i64 %84, i32 1
  %86 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %87 = insertelement <3 x i64> %85, i64 %86, i32 2
  %88 = extractelement <3 x i64> %87, i32 0
  %89 = select i1 true, i64 %88, i64 1
  %90 = trunc i64 %89 to i32
  %91 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %92 = insertelement <3 x i64> poison, i64 %91, i32 0
  %93 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %94 = insertelement <3 x i64> %92, i64 %93, i32 1
  %95 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %96 = insertelement <3 x i64> %94, i64 %95, i32 2
  %97 = extractelement <3 x i64> %96, i32 1
  %98 = select i1 true, i64 %97, i64 1
  %99 = trunc i64 %98 to i32
  %100 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %101 = insertelement <3 x i64> poison, i64 %100, i32 0
  %102 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %103 = insertelement <3 x i64> %101, i64 %102, i32 1
  %104 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %105 = insertelement <3 x i64> %103, i64 %104, i32 2
  %106 = extractelement <3 x i64> %105, i32 2
  %107 = select i1 true, i64 %106, i64 1
  %108 = trunc i64 %107 to i32
  %109 = mul i32 %81, %99
  %110 = add i32 %109, %72
  %111 = mul i32 %110, %90
  %112 = add i32 %111, %63
  %113 = zext i32 %112 to i64
  %114 = trunc i64 %113 to i32
  %115 = and i32 %114, 31
  %116 = add i32 %115, 3
  %117 = icmp sle i32 %116, 31
  %118 = select i1 %117, i32 %116, i32 %115
  %119 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %54, i32 %118) #4
  %120 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %121 = insertelement <3 x i64> poison, i64 %120, i32 0
  %122 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %123 = insertelement <3 x i64> %121, i64 %122, i32 1
  %124 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %125 = insertelement <3 x i64> %123, i64 %124, i32 2
  %126 = extractelement <3 x i64> %125, i32 0
  %127 = select i1 true, i64 %126, i64 0
  %128 = trunc i64 %127 to i32
  %129 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %130 = insertelement <3 x i64> poison, i64 %129, i32 0
  %131 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %132 = insertelement <3 x i64> %130, i64 %131, i32 1
  %133 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %134 = insertelement <3 x i64> %132, i64 %133, i32 2
  %135 = extractelement <3 x i64> %134, i32 1
  %136 = select i1 true, i64 %135, i64 0
  %137 = trunc i64 %136 to i32
  %138 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %139 = insertelement <3 x i64> poison, i64 %138, i32 0
  %140 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %141 = insertelement <3 x i64> %139, i64 %140, i32 1
  %142 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %143 = insertelement <3 x i64> %141, i64 %142, i32 2
  %144 = extractelement <3 x i64> %143, i32 2
  %145 = select i1 true, i64 %144, i64 0
  %146 = trunc i64 %145 to i32
  %147 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %148 = insertelement <3 x i64> poison, i64 %147, i32 0
  %149 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %150 = insertelement <3 x i64> %148, i64 %149, i32 1
  %151 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %152 = insertelement <3 x i64> %150, i64 %151, i32 2
  %153 = extractelement <3 x i64> %152, i32 0
  %154 = select i1 true, i64 %153, i64 1
  %155 = trunc i64 %154 to i32
  %156 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %157 = insertelement <3 x i64> poison, i64 %156, i32 0
  %158 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %159 = insertelement <3 x i64> %157, i64 %158, i32 1
  %160 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %161 = insertelement <3 x i64> %159, i64 %160, i32 2
  %162 = extractelement <3 x i64> %161, i32 1
  %163 = select i1 true, i64 %162, i64 1
  %164 = trunc i64 %163 to i32
  %165 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %166 = insertelement <3 x i64> poison, i64 %165, i32 0
  %167 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %168 = insertelement <3 x i64> %166, i64 %167, i32 1
  %169 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %170 = insertelement <3 x i64> %168, i64 %169, i32 2
  %171 = extractelement <3 x i64> %170, i32 2
  %172 = select i1 true, i64 %171, i64 1
  %173 = trunc i64 %172 to i32
  %174 = mul i32 %146, %164
  %175 = add i32 %174, %137
  %176 = mul i32 %175, %155
  %177 = add i32 %176, %128
  %178 = zext i32 %177 to i64
  %179 = trunc i64 %178 to i32
  %180 = and i32 %179, 31
  %181 = and i32 %180, 24
  %182 = or i32 %181, 7
  %183 = add i32 %180, 3
  %184 = icmp sle i32 %183, %182
  %185 = select i1 %184, i32 %183, i32 %180
  %186 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %54, i32 %185) #4
  %187 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %188 = insertelement <3 x i64> poison, i64 %187, i32 0
  %189 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %190 = insertelement <3 x i64> %188, i64 %189, i32 1
  %191 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %192 = insertelement <3 x i64> %190, i64 %191, i32 2
  %193 = extractelement <3 x i64> %192, i32 0
  %194 = select i1 true, i64 %193, i64 0
  %195 = trunc i64 %194 to i32
  %196 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %197 = insertelement <3 x i64> poison, i64 %196, i32 0
  %198 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %199 = insertelement <3 x i64> %197, i64 %198, i32 1
  %200 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %201 = insertelement <3 x i64> %199, i64 %200, i32 2
  %202 = extractelement <3 x i64> %201, i32 1
  %203 = select i1 true, i64 %202, i64 0
  %204 = trunc i64 %203 to i32
  %205 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %206 = insertelement <3 x i64> poison, i64 %205, i32 0
  %207 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %208 = insertelement <3 x i64> %206, i64 %207, i32 1
  %209 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %210 = insertelement <3 x i64> %208, i64 %209, i32 2
  %211 = extractelement <3 x i64> %210, i32 2
  %212 = select i1 true, i64 %211, i64 0
  %213 = trunc i64 %212 to i32
  %214 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %215 = insertelement <3 x i64> poison, i64 %214, i32 0
  %216 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %217 = insertelement <3 x i64> %215, i64 %216, i32 1
  %218 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %219 = insertelement <3 x i64> %217, i64 %218, i32 2
  %220 = extractelement <3 x i64> %219, i32 0
  %221 = select i1 true, i64 %220, i64 1
  %222 = trunc i64 %221 to i32
  %223 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %224 = insertelement <3 x i64> poison, i64 %223, i32 0
  %225 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %226 = insertelement <3 x i64> %224, i64 %225, i32 1
  %227 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %228 = insertelement <3 x i64> %226, i64 %227, i32 2
  %229 = extractelement <3 x i64> %228, i32 1
  %230 = select i1 true, i64 %229, i64 1
  %231 = trunc i64 %230 to i32
  %232 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %233 = insertelement <3 x i64> poison, i64 %232, i32 0
  %234 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %235 = insertelement <3 x i64> %233, i64 %234, i32 1
  %236 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %237 = insertelement <3 x i64> %235, i64 %236, i32 2
  %238 = extractelement <3 x i64> %237, i32 2
  %239 = select i1 true, i64 %238, i64 1
  %240 = trunc i64 %239 to i32
  %241 = mul i32 %213, %231
  %242 = add i32 %241, %204
  %243 = mul i32 %242, %222
  %244 = add i32 %243, %195
  %245 = zext i32 %244 to i64
  %246 = trunc i64 %245 to i32
  %247 = and i32 %246, 31
  %248 = sub i32 %247, 1
  %249 = icmp sge i32 %248, 0
  %250 = select i1 %249, i32 %248, i32 %247
  %251 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %54, i32 %250) #4
  %252 = call spir_func i32 @_Z9neighbouri.device(i32 %54) #1
  %253 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %254 = insertelement <3 x i64> poison, i64 %253, i32 0
  %255 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %256 = insertelement <3 x i64> %254, i64 %255, i32 1
  %257 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %258 = insertelement <3 x i64> %256, i64 %257, i32 2
  %259 = extractelement <3 x i64> %258, i32 0
  %260 = select i1 true, i64 %259, i64 0
  %261 = trunc i64 %260 to i32
  %262 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %263 = insertelement <3 x i64> poison, i64 %262, i32 0
  %264 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %265 = insertelement <3 x i64> %263, i64 %264, i32 1
  %266 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %267 = insertelement <3 x i64> %265, i64 %266, i32 2
  %268 = extractelement <3 x i64> %267, i32 1
  %269 = select i1 true, i64 %268, i64 0
  %270 = trunc i64 %269 to i32
  %271 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %272 = insertelement <3 x i64> poison, i64 %271, i32 0
  %273 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %274 = insertelement <3 x i64> %272, i64 %273, i32 1
  %275 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %276 = insertelement <3 x i64> %274, i64 %275, i32 2
  %277 = extractelement <3 x i64> %276, i32 2
  %278 = select i1 true, i64 %277, i64 0
  %279 = trunc i64 %278 to i32
  %280 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %281 = insertelement <3 x i64> poison, i64 %280, i32 0
  %282 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %283 = insertelement <3 x i64> %281, i64 %282, i32 1
  %284 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %285 = insertelement <3 x i64> %283, i64 %284, i32 2
  %286 = extractelement <3 x i64> %285, i32 0
  %287 = select i1 true, i64 %286, i64 1
  %288 = trunc i64 %287 to i32
  %289 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %290 = insertelement <3 x i64> poison, i64 %289, i32 0
  %291 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %292 = insertelement <3 x i64> %290, i64 %291, i32 1
  %293 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %294 = insertelement <3 x i64> %292, i64 %293, i32 2
  %295 = extractelement <3 x i64> %294, i32 1
  %296 = select i1 true, i64 %295, i64 1
  %297 = trunc i64 %296 to i32
  %298 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %299 = insertelement <3 x i64> poison, i64 %298, i32 0
  %300 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %301 = insertelement <3 x i64> %299, i64 %300, i32 1
  %302 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %303 = insertelement <3 x i64> %301, i64 %302, i32 2
  %304 = extractelement <3 x i64> %303, i32 2
  %305 = select i1 true, i64 %304, i64 1
  %306 = trunc i64 %305 to i32
  %307 = mul i32 %279, %297
  %308 = add i32 %307, %270
  %309 = mul i32 %308, %288
  %310 = add i32 %309, %261
  %311 = zext i32 %310 to i64
  %312 = trunc i64 %311 to i32
  %313 = and i32 %312, 31
  %314 = select i1 true, i32 2, i32 %313
  %315 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %54, i32 %314) #4
  %316 = and i32 %53, 1
  %317 = icmp eq i32 %316, 0
  %318 = zext i1 %317 to i32
  %319 = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %318) #4
  %320 = extractelement <4 x i32> %319, i32 0
  %321 = icmp eq i32 %53, 31
  %322 = zext i1 %321 to i32
  %323 = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %322) #4
  %324 = extractelement <4 x i32> %323, i32 0
  %325 = icmp ne i32 %324, 0
  %326 = icmp ne i32 %53, 31
  %327 = icmp ne i1 %326, true
  %328 = zext i1 %327 to i32
  %329 = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %328) #4
  %330 = extractelement <4 x i32> %329, i32 0
  %331 = icmp eq i32 %330, 0
  %332 = icmp eq i32 %53, 6
  br i1 %332, label %333, label %350

333:                                              ; preds = %44
  %334 = select i1 %325, i32 2, i32 0
  %335 = select i1 %331, i32 1, i32 0
  %336 = or i32 %334, %335
  store i32 %119, ptr addrspace(1) %0, align 4
  %337 = bitcast ptr addrspace(1) %0 to ptr addrspace(1)
  %338 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 4
  %339 = bitcast ptr addrspace(1) %338 to ptr addrspace(1)
  store i32 %186, ptr addrspace(1) %339, align 4
  %340 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 8
  %341 = bitcast ptr addrspace(1) %340 to ptr addrspace(1)
  store i32 %251, ptr addrspace(1) %341, align 4
  %342 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 12
  %343 = bitcast ptr addrspace(1) %342 to ptr addrspace(1)
  store i32 %252, ptr addrspace(1) %343, align 4
  %344 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 16
  %345 = bitcast ptr addrspace(1) %344 to ptr addrspace(1)
  store i32 %315, ptr addrspace(1) %345, align 4
  %346 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 20
  %347 = bitcast ptr addrspace(1) %346 to ptr addrspace(1)
  store i32 %320, ptr addrspace(1) %347, align 4
  %348 = getelementptr inbounds i8, ptr addrspace(1) %337, i64 24
  %349 = bitcast ptr addrspace(1) %348 to ptr addrspace(1)
  store i32 %336, ptr addrspace(1) %349, align 4
  br label %350

350:                                              ; preds = %333, %44
  ret void

no.warps:                                         ; preds = %launch
  %351 = call spir_func i64 @_Z13get_global_idj(i32 0) #3
  %352 = insertelement <3 x i64> poison, i64 %351, i32 0
  %353 = call spir_func i64 @_Z13get_global_idj(i32 1) #3
  %354 = insertelement <3 x i64> %352, i64 %353, i32 1
  %355 = call spir_func i64 @_Z13get_global_idj(i32 2) #3
  %356 = insertelement <3 x i64> %354, i64 %355, i32 2
  %357 = extractelement <3 x i64> %356, i32 0
  %358 = select i1 true, i64 %357, i64 0
  %359 = trunc i64 %358 to i32
  %360 = call spir_func i64 @_Z13get_global_idj(i32 0) #3
  %361 = insertelement <3 x i64> poison, i64 %360, i32 0
  %362 = call spir_func i64 @_Z13get_global_idj(i32 1) #3
  %363 = insertelement <3 x i64> %361, i64 %362, i32 1
  %364 = call spir_func i64 @_Z13get_global_idj(i32 2) #3
  %365 = insertelement <3 x i64> %363, i64 %364, i32 2
  %366 = extractelement <3 x i64> %365, i32 1
  %367 = select i1 true, i64 %366, i64 0
  %368 = trunc i64 %367 to i32
  %369 = call spir_func i64 @_Z13get_global_idj(i32 0) #3
  %370 = insertelement <3 x i64> poison, i64 %369, i32 0
  %371 = call spir_func i64 @_Z13get_global_idj(i32 1) #3
  %372 = insertelement <3 x i64> %370, i64 %371, i32 1
  %373 = call spir_func i64 @_Z13get_global_idj(i32 2) #3
  %374 = insertelement <3 x i64> %372, i64 %373, i32 2
  %375 = extractelement <3 x i64> %374, i32 2
  %376 = select i1 true, i64 %375, i64 0
  %377 = trunc i64 %376 to i32
  %378 = or i32 %359, %368
  %379 = or i32 %378, %377
  %380 = icmp eq i32 %379, 0
  br i1 %380, label %explain, label %stop

explain:                                          ; preds = %no.warps
  %381 = getelementptr inbounds [159 x i8], ptr addrspace(2) @.str, i64 0, i64 0
  %382 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %381) #2
  br label %stop

stop:                                             ; preds = %explain, %no.warps
  ret void
}

; Function Attrs: noinline nounwind
define spir_kernel void @count(ptr addrspace(1) %0, ptr addrspace(1) %1) #1 !kernel_arg_addr_space !10 !kernel_arg_access_qual !11 !kernel_arg_type !12 !kernel_arg_type_qual !13 !kernel_arg_base_type !12 {
  %3 = call spir_func i64 @_Z12get_group_idj(i32 0) #3
  %4 = insertelement <3 x i64> poison, i64 %3, i32 0
  %5 = call spir_func i64 @_Z12get_group_idj(i32 1) #3
  %6 = insertelement <3 x i64> %4, i64 %5, i32 1
  %7 = call spir_func i64 @_Z12get_group_idj(i32 2) #3
  %8 = insertelement <3 x i64> %6, i64 %7, i32 2
  %9 = extractelement <3 x i64> %8, i32 0
  %10 = select i1 true, i64 %9, i64 0
  %11 = trunc i64 %10 to i32
  %12 = call spir_func i64 @_Z14get_local_sizej(i32 0) #3
  %13 = insertelement <3 x i64> poison, i64 %12, i32 0
  %14 = call spir_func i64 @_Z14get_local_sizej(i32 1) #3
  %15 = insertelement <3 x i64> %13, i64 %14, i32 1
  %16 = call spir_func i64 @_Z14get_local_sizej(i32 2) #3
  %17 = insertelement <3 x i64> %15, i64 %16, i32 2
  %18 = extractelement <3 x i64> %17, i32 0
  %19 = select i1 true, i64 %18, i64 1
  %20 = trunc i64 %19 to i32
  %21 = mul i32 %11, %20
  %22 = call spir_func i64 @_Z12get_local_idj(i32 0) #3
  %23 = insertelement <3 x i64> poison, i64 %22, i32 0
  %24 = call spir_func i64 @_Z12get_local_idj(i32 1) #3
  %25 = insertelement <3 x i64> %23, i64 %24, i32 1
  %26 = call spir_func i64 @_Z12get_local_idj(i32 2) #3
  %27 = insertelement <3 x i64> %25, i64 %26, i32 2
  %28 = extractelement <3 x i64> %27, i32 0
  %29 = select i1 true, i64 %28, i64 0
  %30 = trunc i64 %29 to i32
  %31 = add i32 %21, %30
  %32 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %0, i32 %31) #2
  %33 = bitcast ptr addrspace(1) %0 to ptr addrspace(1)
  %34 = getelementptr inbounds i8, ptr addrspace(1) %33, i64 4
  %35 = call spir_func i32 @atomic.uincwrap.monotonic.device.p1.i32(ptr addrspace(1) %34, i32 3) #2
  %36 = getelementptr inbounds i8, ptr addrspace(1) %33, i64 8
  %37 = add nsw i32 %31, -5
  %38 = bitcast ptr addrspace(1) %36 to ptr addrspace(1)
  %39 = call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %38, i32 %37) #2
  %40 = getelementptr inbounds i8, ptr addrspace(1) %33, i64 12
  %41 = bitcast ptr addrspace(1) %40 to ptr addrspace(1)
  %42 = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1) %41, i32 %37) #2
  %43 = getelementptr inbounds i8, ptr addrspace(1) %33, i64 16
  %44 = bitcast ptr addrspace(1) %43 to ptr addrspace(1)
  %45 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %44, i32 0, i32 7) #2
  %46 = icmp eq i32 %45, 0
  %47 = insertvalue %structtype undef, i32 %45, 0
  %48 = insertvalue %structtype %47, i1 %46, 1
  %49 = extractvalue %structtype %48, 0
  %50 = call spir_func float @atomic.fadd.monotonic.device.p1.f32(ptr addrspace(1) %1, float 5.000000e-01) #2
  ret void
}

; Function Attrs: nounwind
define internal spir_func i32 @atomic.uincwrap.monotonic.device.p1.i32(ptr addrspace(1) %0, i32 %1) #2 {
entry:
  %2 = bitcast ptr addrspace(1) %0 to ptr addrspace(1)
  %3 = addrspacecast ptr addrspace(1) %2 to ptr addrspace(4)
  %4 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4) %3, i32 0, i32 2) #2
  br label %loop

loop:                                             ; preds = %loop, %entry
  %5 = phi i32 [ %4, %entry ], [ %10, %loop ]
  %6 = add i32 %5, 1
  %7 = icmp ult i32 %5, %1
  %8 = select i1 %7, i32 %6, i32 0
  %9 = bitcast ptr addrspace(1) %0 to ptr addrspace(1)
  %10 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %9, i32 %5, i32 %8) #2
  %11 = icmp ne i32 %10, %5
  br i1 %11, label %loop, label %done

done:                                             ; preds = %loop
  ret i32 %10
}

; Function Attrs: nounwind
define internal spir_func float @atomic.fadd.monotonic.device.p1.f32(ptr addrspace(1) %0, float %1) #2 {
entry:
  %2 = addrspacecast ptr addrspace(1) %0 to ptr addrspace(4)
  %3 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4) %2, i32 0, i32 2) #2
  br label %loop

loop:                                             ; preds = %loop, %entry
  %4 = phi i32 [ %3, %entry ], [ %8, %loop ]
  %5 = bitcast i32 %4 to float
  %6 = fadd float %5, %1
  %7 = bitcast float %6 to i32
  %8 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %0, i32 %4, i32 %7) #2
  %9 = icmp ne i32 %8, %4
  br i1 %9, label %loop, label %done

done:                                             ; preds = %loop
  %10 = bitcast i32 %8 to float
  ret float %10
}

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32) #3

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z14get_local_sizej(i32) #3

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i32 @_Z18get_num_sub_groupsv() #3

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32) #3

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_group_idj(i32) #3

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z17sub_group_shuffleij(i32, i32) #4

; Function Attrs: convergent nounwind
declare spir_func <4 x i32> @_Z16sub_group_balloti(i32) #4

; Function Attrs: nounwind
declare spir_func i32 @printf(ptr addrspace(2), ...) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1), i32) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_maxPU3AS1Vii(ptr addrspace(1), i32) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4), i32, i32) #2

attributes #0 = { convergent noinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { nounwind }
attributes #3 = { nounwind willreturn memory(none) }
attributes #4 = { convergent nounwind }

!spirv.MemoryModel = !{!0}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{i16 0, i16 0}
!5 = !{i32 1}
!6 = !{!"none"}
!7 = !{!"int*"}
!8 = !{!""}
!9 = !{i32 32}
!10 = !{i32 1, i32 1}
!11 = !{!"none", !"none"}
!12 = !{!"int*", !"int*"}
!13 = !{!"", !""}

// The AssemblyScript type names that assembly/shared uses, so that tsc compiles those files too.
type i32 = number;
type bool = boolean;

//! The one table of register instructions. Registers are untagged words of a frame, and each instruction knows their types.
//!
//! A row is `Name { operands } [effects]`. An operand's [kind](Operand) says whether it is read or written. A `K`
//! in a name stands for a constant operand, and a number for the size of the value in words.

#[cfg(feature = "jit")]
use super::Reg;
use super::operand::{Jump, Operand, kind};
use super::table::{Effects, instructions};

/// How many words `ZeroFew` clears. It may run past the locals, into temporaries that are not yet in use.
pub(crate) const FEW_WORDS: u16 = 8;

// Four of them fill a cache line.
const _: () = assert!(size_of::<Inst>() == 16);

instructions! {
    /// Copies, constants and addresses within the frame.
    Move(MoveInst) {
        Move1 { to: Out, from: In } [];
        Move2 { to: Out, from: In } [];
        Move3 { to: Out, from: In } [];
        Move4 { to: Out, from: In } [];
        Move { to: Out, from: In, words: U16 } [];
        Set1 { to: Out, bits: Bits1 } [];
        Set2 { to: Out, bits: Bits2 } [];
        Set3 { to: Out, bits: Bits3 } [];
        /// A string constant. The empty one also serves to zero any four words.
        SetText { to: Out, length: U32, buffer: Buffer } [];
        Zero { to: Out, words: U16 } [];
        ZeroFew { to: Out } [];
        /// A pointer to a local, so that its arrays are reached like those of an object.
        FrameAddress { to: Out, local: In } [];
        /// An `out` argument that refers to a local.
        ReferToLocal { to: Out, local: In } [];
    }

    /// Arithmetic that gives one int or one float. Ints wrap, and a division by zero warns.
    Scalar(ScalarInst) {
        Add { to: Out, a: In, b: In } [];
        AddK { to: Out, a: In, k: Int } [];
        Subtract { to: Out, a: In, b: In } [];
        Multiply { to: Out, a: In, b: In } [];
        MultiplyK { to: Out, a: In, k: Int } [];
        Divide { to: Out, a: In, b: In } [FAULTS];
        DivideK { to: Out, a: In, k: Divisor } [];
        Remainder { to: Out, a: In, b: In } [FAULTS];
        RemainderK { to: Out, a: In, k: Divisor } [];
        And { to: Out, a: In, b: In } [];
        AndK { to: Out, a: In, k: Int } [];
        Or { to: Out, a: In, b: In } [];
        Xor { to: Out, a: In, b: In } [];
        XorK { to: Out, a: In, k: Int } [];
        ShiftLeft { to: Out, a: In, b: In } [];
        ShiftLeftK { to: Out, a: In, k: Int } [];
        ShiftRight { to: Out, a: In, b: In } [];
        ShiftRightK { to: Out, a: In, k: Int } [];
        ShiftRightUnsigned { to: Out, a: In, b: In } [];
        ShiftRightUnsignedK { to: Out, a: In, k: Int } [];
        RotateLeftK { to: Out, a: In, k: Int } [];
        Min { to: Out, a: In, b: In } [];
        Max { to: Out, a: In, b: In } [];
        Clamp { to: Out, a: In, low: In, high: In } [];

        FloatAdd { to: Out, a: In, b: In } [];
        FloatAddK { to: Out, a: In, k: Float } [];
        FloatSubtract { to: Out, a: In, b: In } [];
        FloatMultiply { to: Out, a: In, b: In } [];
        FloatMultiplyK { to: Out, a: In, k: Float } [];
        FloatDivide { to: Out, a: In, b: In } [FAULTS];
        FloatMin { to: Out, a: In, b: In } [];
        FloatMax { to: Out, a: In, b: In } [];
        FloatClamp { to: Out, a: In, low: In, high: In } [];
        FloatSqrt { to: Out, a: In } [];
        /// A function of one float has it as both `a` and `b`.
        Math { op: MathOp, to: Out, a: In, b: In } [];
        IntToFloat { to: Out, a: In } [];
        FloatToInt { to: Out, a: In } [];
        /// As `FloatToInt`, but NaN gives the least int, and a float that is too large gives `above`.
        Truncate { to: Out, a: In, above: Int } [];
        VectorDot { to: Out, a: In, b: In } [];
    }

    /// Arithmetic on int64 and double, by the same rules, and their conversions.
    Wide(WideInst) {
        Add64 { to: Out, a: In, b: In } [];
        Add64K { to: Out, a: In, k: Int64 } [];
        Subtract64 { to: Out, a: In, b: In } [];
        Multiply64 { to: Out, a: In, b: In } [];
        Multiply64K { to: Out, a: In, k: Int64 } [];
        Divide64 { to: Out, a: In, b: In } [FAULTS];
        Remainder64 { to: Out, a: In, b: In } [FAULTS];
        And64 { to: Out, a: In, b: In } [];
        And64K { to: Out, a: In, k: Int64 } [];
        Or64 { to: Out, a: In, b: In } [];
        Xor64 { to: Out, a: In, b: In } [];
        Xor64K { to: Out, a: In, k: Int64 } [];
        ShiftLeft64 { to: Out, a: In, b: In } [];
        ShiftLeft64K { to: Out, a: In, k: Int } [];
        ShiftRight64 { to: Out, a: In, b: In } [];
        ShiftRight64K { to: Out, a: In, k: Int } [];
        ShiftRightUnsigned64 { to: Out, a: In, b: In } [];
        ShiftRightUnsigned64K { to: Out, a: In, k: Int } [];
        RotateLeft64K { to: Out, a: In, k: Int } [];
        Min64 { to: Out, a: In, b: In } [];
        Max64 { to: Out, a: In, b: In } [];

        DoubleAdd { to: Out, a: In, b: In } [];
        DoubleAddK { to: Out, a: In, k: Double } [];
        DoubleSubtract { to: Out, a: In, b: In } [];
        DoubleMultiply { to: Out, a: In, b: In } [];
        DoubleMultiplyK { to: Out, a: In, k: Double } [];
        DoubleDivide { to: Out, a: In, b: In } [FAULTS];
        DoubleMin { to: Out, a: In, b: In } [];
        DoubleMax { to: Out, a: In, b: In } [];
        DoubleSqrt { to: Out, a: In } [];
        DoubleMath { op: MathOp, to: Out, a: In, b: In } [];

        IntToInt64 { to: Out, a: In } [];
        Int64ToInt { to: Out, a: In } [];
        Int64ToFloat { to: Out, a: In } [];
        Int64ToDouble { to: Out, a: In } [];
        DoubleToInt64 { to: Out, a: In } [];
        DoubleToInt { to: Out, a: In } [];
        FloatToDouble { to: Out, a: In } [];
        DoubleToFloat { to: Out, a: In } [];
    }

    /// Arithmetic that gives a vector. `VectorScale` and `VectorDivide` have a float as `b`.
    Vector(VectorInst) {
        VectorAdd { to: Out, a: In, b: In } [];
        VectorSubtract { to: Out, a: In, b: In } [];
        VectorMultiply { to: Out, a: In, b: In } [];
        VectorScale { to: Out, a: In, b: In } [];
        VectorScaleK { to: Out, a: In, k: Float } [];
        VectorDivide { to: Out, a: In, b: In } [FAULTS];
        VectorCross { to: Out, a: In, b: In } [];
        VectorNormal { to: Out, a: In } [];
        /// Multiplies by the reciprocal of the length, which rounds differently.
        VectorNormalByReciprocal { to: Out, a: In } [];
    }

    /// Operations on strings.
    Text(TextInst) {
        Join { to: Out, a: In, b: In } [FAULTS, ALLOCATES];
        Slice { to: Out, text: In, start: In, count: In } [FAULTS, ALLOCATES];
        Text { op: TextOp, to: Out, a: In, b: In } [FAULTS, ALLOCATES];
        /// The code of the character at a position, or zero outside the string.
        CodeAt { to: Out, text: In, index: In } [];
    }

    /// Comparisons that jump. `when` is the outcome on which they do: NaN keeps it from being folded into a float's test.
    Branch(BranchInst) {
        /// These three test any two words, so they serve int64 too.
        JumpIfNull { a: In, jump: Jump } [];
        JumpIfNotNull { a: In, jump: Jump } [];
        JumpIfSame { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfLess { a: In, b: In, jump: Jump } [];
        JumpIfLessOrEqual { a: In, b: In, jump: Jump } [];
        JumpIfEqual { a: In, b: In, jump: Jump } [];
        JumpIfNotEqual { a: In, b: In, jump: Jump } [];
        JumpIfLessK { a: In, k: Int, jump: Jump } [];
        JumpIfGreaterK { a: In, k: Int, jump: Jump } [];
        JumpIfEqualK { a: In, k: Int, jump: Jump } [];
        JumpIfNotEqualK { a: In, k: Int, jump: Jump } [];
        JumpIfFloatLess { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfFloatLessOrEqual { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfFloatEqual { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfFloatLessK { a: In, when: Bool, k: Float, jump: Jump } [];
        JumpIfFloatGreaterK { a: In, when: Bool, k: Float, jump: Jump } [];
        JumpIfLess64 { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfDoubleLess { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfDoubleLessOrEqual { a: In, b: In, when: Bool, jump: Jump } [];
        JumpIfDoubleEqual { a: In, b: In, when: Bool, jump: Jump } [];
        /// These three end a counted loop: they add one to `a`, and then compare.
        CountIfLess { a: InOut, b: In, jump: Jump } [];
        CountIfLessOrEqual { a: InOut, b: In, jump: Jump } [];
        CountIfLessK { a: InOut, k: Int, jump: Jump } [];
    }

    /// Whatever follows a pointer. A null pointer or a bad index takes the slow path, and the `Site` says what it means.
    ///
    /// Even a read can allocate: if it leads to a write, the arrays on its way grow and stop sharing.
    Memory(MemoryInst) {
        Load1 { to: Out, from: Indirect } [FAULTS, ALLOCATES];
        Load2 { to: Out, from: Indirect } [FAULTS, ALLOCATES];
        Load3 { to: Out, from: Indirect } [FAULTS, ALLOCATES];
        Load4 { to: Out, from: Indirect } [FAULTS, ALLOCATES];
        Load { to: Out, from: Indirect, words: U16 } [FAULTS, ALLOCATES];
        Store1 { from: In, to: Indirect } [FAULTS, ALLOCATES];
        Store3 { from: In, to: Indirect } [FAULTS, ALLOCATES];
        Store { from: In, to: Indirect, words: U16 } [FAULTS, ALLOCATES];
        /// Only these two overwrite pointers, so only they need the write barrier.
        StoreObject { from: In, to: Indirect } [FAULTS, ALLOCATES];
        StoreTraced { from: In, to: Indirect, words: U16 } [FAULTS, ALLOCATES];
        GetElement1 { to: Out, from: DynamicElement } [FAULTS, ALLOCATES];
        GetElement2 { to: Out, from: DynamicElement } [FAULTS, ALLOCATES];
        GetElement3 { to: Out, from: DynamicElement } [FAULTS, ALLOCATES];
        GetElement4 { to: Out, from: DynamicElement } [FAULTS, ALLOCATES];
        GetElement { to: Out, from: DynamicElement, words: U16 } [FAULTS, ALLOCATES];
        SetElement1 { from: In, to: DynamicElement } [FAULTS, ALLOCATES];
        SetElement3 { from: In, to: DynamicElement } [FAULTS, ALLOCATES];
        SetElement4 { from: In, to: DynamicElement } [FAULTS, ALLOCATES];
        SetElement { from: In, to: DynamicElement, words: U16 } [FAULTS, ALLOCATES];
        GetFixed { to: Out, from: FixedElement } [FAULTS, ALLOCATES];
        SetFixed { from: In, to: FixedElement } [FAULTS, ALLOCATES];
        /// Adds an item to the end of a dynamic array.
        Append { item: In, array: Indirect, words: U16 } [FAULTS, ALLOCATES];
        /// For a dynamic array whose elements hold no pointers, and so need nothing done when they go.
        SetLength { length: In, array: Indirect } [FAULTS, ALLOCATES];

        /// Gives a copy of a dynamic array or a map for a call, and then two words for `Reclaim`.
        Lend { to: Out, array: Indirect } [FAULTS];
        /// Makes it writable again after the call, unless something else has copied it meanwhile.
        Reclaim { loan: In, array: Indirect } [FAULTS];

        // An address is good until script code runs or an array is resized.
        /// An element of the dynamic array at `offset` behind the pointer.
        ElementAddress { to: Out, pointer: In, index: In, offset: U32, stride: U32 } [FAULTS, ALLOCATES];
        WritableElementAddress { to: Out, pointer: In, index: In, offset: U32, stride: U32 } [FAULTS, ALLOCATES];
        /// An element of a static array. The array's own offset is added by the next access.
        FixedAddress { to: Out, pointer: In, index: In, length: U32, stride: U32 } [FAULTS, ALLOCATES];
        /// The entry of a map for a key of one word, of two, or of any size.
        FindEntry1 { to: Out, key: In, lookup: Lookup, map: Indirect } [FAULTS, ALLOCATES];
        FindEntry2 { to: Out, key: In, lookup: Lookup, map: Indirect } [FAULTS, ALLOCATES];
        FindEntry { to: Out, key: In, lookup: Lookup, map: Indirect } [FAULTS, ALLOCATES];
        /// Gives the address of the entry after the cursor, or null, and then the cursor after that.
        NextEntry { to: Out, cursor: In, map: Indirect } [FAULTS];
        /// Gives whether the map had the key.
        RemoveKey { to: Out, key: In, map: Indirect } [FAULTS, ALLOCATES];

        /// An `out` argument that refers to something behind a pointer.
        ReferTo { to: Out, target: Indirect } [FAULTS];
        /// As `Routine::ReferToElement`, but an element that can be written at once needs no path.
        ReferToSteadyElement { reference: InOut, path: Spare, index: In, stride: U16, offset: U32 } [];
    }

    /// Objects, classes and their defaults. A VM makes a class's object and its defaults at their first use.
    Object(ObjectInst) {
        /// A `new` of a known class, with no outer, name or template.
        New { to: Out, class: Class } [FAULTS, ALLOCATES];
        ClassObject { to: Out, class: Class } [FAULTS, ALLOCATES];
        Defaults { to: Out, class: Class } [FAULTS, ALLOCATES];
        /// Quietly `None` for no class.
        DefaultsOf { to: Out, class: In } [FAULTS, ALLOCATES];
        /// The defaults of the class of an object that is not `None`.
        OwnDefaults { to: Out, object: In } [FAULTS, ALLOCATES];
        /// The value of the object's `delegate` variable at `offset` or, while that is `None`, its fallback function.
        BindDelegate { to: Out, object: In, offset: U32, fallback: Function } [];
        /// Gives `None` for a destroyed actor.
        UnlessDestroyed { to: Out, object: In } [];
        /// Keeps the object if its class is in this range of the hierarchy's preorder.
        Cast { to: Out, object: In, first: U32, count: U32 } [];
    }

    /// Calls of script functions, and their returns. The arguments are already in the callee's frame.
    Call(CallInst) {
        Call { object: In, link: Link, entry: Entry } [FAULTS, CALLS];
        /// Calls what the object's class and state have in this slot.
        CallVirtual { object: In, link: Link, slot: U32 } [FAULTS, CALLS];
        /// As `CallVirtual`, whatever the state.
        CallGlobal { object: In, link: Link, slot: U32 } [FAULTS, CALLS];
        CallDelegate { delegate: In, link: Link } [FAULTS, CALLS];
        /// Starts an inlined call. On `None` it warns, zeroes the result, and jumps past the call.
        CheckObject { object: In, result: Spare, jump: Jump } [FAULTS];
        Return0 [ENDS];
        Return1 { result: In } [ENDS];
        Return2 { result: In } [ENDS];
        Return { result: In, words: U16 } [ENDS];
    }

    /// Plain jumps, the VM's own accounting, and the ways out to Rust.
    Control(ControlInst) {
        Jump { jump: Jump } [ENDS];
        /// Skips `a - first` of the `count` jumps that follow, or all of them if there are not that many.
        Switch { a: In, first: Int, count: U32 } [ENDS];
        Fuel { steps: U32 } [FAULTS];
        /// Counts a round of a loop towards the limit at which a game would stop.
        CountJumps { jumps: U32 } [FAULTS];
        /// Counts a pass, and hands the frame to machine code once there is some.
        Gate { gate: Gate } [];
        /// Takes a sample, if the profiler asks for one.
        Probe [FAULTS];
        /// Adds one to a counter of coverage.
        Count { counter: Counter } [];
        /// Runs the registered native with this index on the frame's arguments.
        Native { result: Out, index: U32 } [FAULTS, ALLOCATES];
        /// Everything that is too rare or too slow to need an instruction of its own.
        Routine { routine: Routine } [FAULTS, ALLOCATES];
    }

    /// What is left to the interpreter. Machine code only tests whether to exit to one of these.
    Interpreted(InterpretedInst) {
        /// Suspends if a latent native has asked for it.
        SuspendIfWaiting [SUSPENDS];
        /// All of the native `Sleep`.
        Sleep { seconds: In } [SUSPENDS];
        /// Suspends if the object's state has changed.
        SuspendIfInterrupted [SUSPENDS];
        /// Suspends if the turn's fuel is spent.
        SuspendIfSpent [SUSPENDS];
        /// Goes back to a latent native that left a state, once its caller is resumed.
        RepeatIfWaiting { jump: Jump } [];
        /// Goes on at the state's label of this name, if there is one.
        GotoLabel { name: In } [FAULTS, ALLOCATES];
        /// Counts a point, and halts for the debugger if its flag is set or the alarm is due.
        Point { flag: U16, kind: Point } [FAULTS];
        /// The first instruction of a function that is not lowered yet.
        Lower [FAULTS, ENDS];
        /// Where a call from Rust returns to.
        Exit [ENDS];
    }
}

#[cfg(feature = "jit")]
impl Inst {
    /// The instructions that this one may go to, other than by going on, in finished code in which its index is `at`.
    pub fn targets(self, at: usize) -> std::ops::Range<usize> {
        match (self, self.jump_target(at)) {
            (Inst::Switch { count, .. }, _) => at + 1..at + 2 + count as usize,
            (_, target) => target.map_or(0..0, |target| target..target + 1),
        }
    }

    /// Its targets, and the next instruction unless it never goes on.
    pub fn successors(self, at: usize) -> impl Iterator<Item = usize> {
        self.targets(at).chain((!self.has(Effects::ENDS)).then_some(at + 1))
    }

    pub fn is_return(self) -> bool {
        matches!(self, Inst::Return0 | Inst::Return1 { .. } | Inst::Return2 { .. } | Inst::Return { .. })
    }

    fn jump_target(mut self, at: usize) -> Option<usize> {
        Some(self.jump_mut()?.target(at))
    }
}

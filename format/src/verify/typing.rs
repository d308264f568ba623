//! The type rule of each opcode.

use super::{Conversion, Node};
use crate::bytecode::{Op, Operation};
use crate::package::*;
use crate::schema::Schema;

type Outcome<T> = Result<T, String>;

fn require(holds: bool, problem: &str) -> Outcome<()> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

fn value(node: &Node) -> Outcome<Type> {
    node.ty.ok_or_else(|| "an input has no value".to_owned())
}

fn object_of(class: ClassId) -> Type {
    Type::of(Base::Object(class))
}

pub(super) struct Typing<'a> {
    schema: &'a Schema,
    package: &'a PackageTables,
    function: &'a Function,
    kinds: &'a [KindUse],
    this: ClassId,
}

impl<'a> Typing<'a> {
    pub fn new(schema: &'a Schema, function: &'a Function, kinds: &'a [KindUse]) -> Typing<'a> {
        // A struct's defaults run before any object of its class can exist.
        let fills_struct = function.kind == FunctionKind::Defaults && !function.parameters.is_empty();
        let this = if fills_struct { schema.hierarchy.root } else { function.class };
        Typing { schema, package: &schema.package, function, kinds, this }
    }

    /// Checks a node whose inputs are already checked, and fills in what follows from them.
    pub fn annotate(&self, node: &mut Node) -> Outcome<()> {
        let op = match node.operation {
            Operation::Op(op) => op,
            Operation::Constant { kind, .. } => {
                node.ty = Some(self.kinds[kind].ty);
                return Ok(());
            }
            Operation::Composed { kind, .. } => {
                let kind = &self.kinds[kind];
                node.ty = Some(kind.ty);
                return self.components(kind, &node.inputs).map_err(|problem| format!("{}: {problem}", kind.mnemonic));
            }
        };
        node.ty = self.rule(op, &node.inputs).map_err(|problem| format!("{}: {problem}", op.mnemonic()))?;
        node.writes_locals = self.writes_place(op, &node.inputs) || node.inputs.iter().any(|it| it.writes_locals);
        Ok(())
    }

    fn components(&self, kind: &KindUse, inputs: &[Node]) -> Outcome<()> {
        let signature = kind.signature.as_ref().filter(|it| !it.is_parsed && it.takes(inputs.len()));
        let signature = signature.ok_or("the kind does not take these components")?;
        for (input, component) in inputs.iter().zip((0..).map_while(|at| signature.component(at))) {
            let is_literal = |op| matches!(op, Op::Zero(_) | Op::ClassObject(_) | Op::EnumValue(..) | Op::Asset(..));
            require(input.op().is_none_or(is_literal), "a component is no literal")?;
            self.expect(input, component.ty)?;
        }
        Ok(())
    }

    fn writes_place(&self, op: Op, inputs: &[Node]) -> bool {
        let has_out = |function: FunctionId| self.package[function].parameters.iter().any(Parameter::is_out);
        match op {
            Op::Call(function, _) | Op::CallOn(function, _) | Op::CallGlobal(function, _) => has_out(function),
            Op::CallVirtual(function, _) | Op::CallVirtualOn(function, _) => has_out(function),
            Op::CallDelegate(_) => self.signature(inputs[0].value_type()).is_ok_and(has_out),
            Op::CallDelegateOn(variable, _) => self.signature(self.package[variable].ty).is_ok_and(has_out),
            Op::Add | Op::AddItem | Op::Insert | Op::InsertItem | Op::RemoveItem => true,
            Op::RemoveKey | Op::NextEntry => true,
            _ => false,
        }
    }

    fn rule(&self, op: Op, inputs: &[Node]) -> Outcome<Option<Type>> {
        use Op::*;
        if self.function.kind == FunctionKind::Defaults {
            let may_loop = matches!(op, Jump(_) | JumpIfNot(_) | JumpIfGiven(..) | New | DefaultsOf | Sort);
            require(!may_loop, "defaults cannot have this")?;
        }
        match op {
            Return | ReturnValue | Jump(_) | JumpIfNot(_) | JumpIfGiven(..) | Let | Label(_) | GotoLabel | Stop
            | Assert | Fail(_) => self.statement(op, inputs).map(|()| None),
            Local(_) | Field(_) | FieldOf(_) | Member(_) | Element => self.place(op, inputs).map(Some),
            SelfObject | Zero(_) | ClassObject(_) | EnumObject(_) | EnumValue(..) | Asset(..) | ClassOf | NameOf
            | OuterOf | DefaultsOf | New | Subobject(..) | MakeDelegate(_) => self.object(op, inputs).map(Some),
            Call(function, _) | CallVirtual(function, _) | CallGlobal(function, _) => {
                self.call(self.this, function, inputs)
            }
            CallOn(function, _) | CallVirtualOn(function, _) => {
                self.call(self.class_of(&inputs[0])?, function, &inputs[1..])
            }
            CallDelegate(_) => self.arguments(self.signature(value(&inputs[0])?)?, &inputs[1..]),
            CallDelegateOn(variable, _) => {
                let class = self.class_of(&inputs[0])?;
                self.call(class, self.signature(self.variable_of(class, variable)?)?, &inputs[1..])
            }
            Omitted => Ok(None),
            Fresh(_) | WithMember(_) | ArrayOf(..) | Format => self.composite(op, inputs).map(Some),
            And | Or | Conditional(_) | Equal | NotEqual | Convert(_) | Cast(_) => self.logic(op, inputs).map(Some),
            Length if value(&inputs[0])?.map().is_some() => Ok(Some(Type::INT)),
            Contains | RemoveKey | NextEntry => self.map(inputs).map(|()| Some(Type::BOOL)),
            Length | SetLength | Add | AddItem | Insert | InsertItem | Remove | RemoveItem | Find | FindMember(_)
            | Sort => self.array(op, inputs),
        }
    }

    fn statement(&self, op: Op, inputs: &[Node]) -> Outcome<()> {
        if matches!(op, Op::GotoLabel | Op::Stop) {
            require(self.function.kind == FunctionKind::StateCode, "this is not state code")?;
        }
        match op {
            Op::ReturnValue => self.expect(&inputs[0], self.function.result.ok_or("the function has no result")?),
            Op::JumpIfNot(_) | Op::Assert => self.expect(&inputs[0], Type::BOOL),
            Op::JumpIfGiven(parameter, _) => {
                let parameter = self.function.parameters.get(parameter.0 as usize);
                require(parameter.is_some_and(Parameter::is_optional), "this is no optional parameter")
            }
            Op::Let => self.expect(&inputs[1], value(&inputs[0])?),
            Op::Label(_) => require(self.function.may_suspend(), "this is neither state code nor latent"),
            Op::GotoLabel => self.expect(&inputs[0], Type::NAME),
            _ => Ok(()),
        }
    }

    fn place(&self, op: Op, inputs: &[Node]) -> Outcome<Type> {
        match op {
            Op::Local(variable) => Ok(self.function.variable(variable.0 as usize).ok_or("there is no such local")?.1),
            Op::Field(field) => self.variable_of(self.this, field),
            Op::FieldOf(field) => self.variable_of(self.class_of(&inputs[0])?, field),
            Op::Member(field) => self.member_of(value(&inputs[0])?, field),
            _ if let Some(map) = value(&inputs[0])?.map() => self.expect(&inputs[1], map.key()).map(|()| map.value()),
            _ => {
                self.expect(&inputs[1], Type::INT)?;
                Ok(value(&inputs[0])?.element().ok_or("this is no array")?)
            }
        }
    }

    fn object(&self, op: Op, inputs: &[Node]) -> Outcome<Type> {
        let any_object = object_of(self.schema.hierarchy.root);
        Ok(match op {
            Op::Zero(ty) => ty,
            Op::ClassObject(class) => Type::of(Base::Class(class)),
            Op::EnumObject(_) => any_object,
            Op::EnumValue(id, _) => Type::of(Base::Enum(id)),
            Op::Asset(class, _) => object_of(class),
            Op::ClassOf => Type::of(Base::Class(self.class_of(&inputs[0])?)),
            Op::NameOf => self.class_of(&inputs[0]).map(|_| Type::NAME)?,
            Op::OuterOf => self.class_of(&inputs[0]).map(|_| any_object)?,
            Op::DefaultsOf => object_of(self.limit_of(&inputs[0])?),
            Op::New => {
                for (input, ty) in [(&inputs[0], any_object), (&inputs[1], Type::STRING), (&inputs[3], any_object)] {
                    if !input.is_omitted() {
                        self.expect(input, ty)?;
                    }
                }
                object_of(self.limit_of(&inputs[2])?)
            }
            Op::Subobject(class, _) => {
                require(self.function.kind == FunctionKind::Defaults, "only defaults have subobjects")?;
                self.class_of(&inputs[0]).map(|_| object_of(class))?
            }
            Op::MakeDelegate(function) => {
                self.expect(&inputs[0], object_of(self.package[function].class))?;
                let bound = &self.package[function];
                require(bound.is_callable() && !bound.is(FunctionFlags::LATENT), "no delegate can call this")?;
                Type::of(Base::Delegate(function))
            }
            _ => object_of(self.this),
        })
    }

    fn composite(&self, op: Op, inputs: &[Node]) -> Outcome<Type> {
        match op {
            Op::Fresh(ty) => Ok(ty),
            Op::WithMember(member) => {
                let structure = value(&inputs[0])?;
                self.expect(&inputs[1], self.member_of(structure, member)?).map(|()| structure)
            }
            Op::ArrayOf(ty, items) => {
                let element = ty.element().ok_or("this is no array")?;
                require(!matches!(ty.shape, Shape::Fixed(length) if items.0 > length), "there are too many items")?;
                inputs.iter().try_for_each(|item| self.expect(item, element)).map(|()| ty)
            }
            _ => value(&inputs[0]).and(self.expect(&inputs[1], Type::STRING)).map(|()| Type::STRING),
        }
    }

    fn call(&self, class: ClassId, function: FunctionId, arguments: &[Node]) -> Outcome<Option<Type>> {
        require(self.schema.is_a(class, self.package[function].class), "the object does not have this function")?;
        self.arguments(function, arguments)
    }

    fn arguments(&self, function: FunctionId, arguments: &[Node]) -> Outcome<Option<Type>> {
        let callee = &self.package[function];
        require(callee.is_callable() && self.function.kind != FunctionKind::Defaults, "this cannot be called here")?;
        let may_suspend = self.function.may_suspend();
        require(may_suspend || !callee.is(FunctionFlags::LATENT), "a latent call is in an ordinary function")?;
        require(arguments.len() == callee.parameters.len(), "the number of arguments is wrong")?;
        for (argument, parameter) in arguments.iter().zip(&callee.parameters) {
            if argument.is_omitted() {
                require(parameter.is_optional(), "a required argument is left out")?;
            } else if !parameter.is_out() || !self.schema.refers_as(value(argument)?, parameter.ty) {
                // What only stands for a `const out` parameter's type is passed as a copy.
                let is_read_only = !parameter.is_out() || parameter.flags.contains(ParameterFlags::CONST);
                require(is_read_only, "an out argument has another type")?;
                self.expect(argument, parameter.ty)?;
            }
        }
        Ok(callee.result)
    }

    fn logic(&self, op: Op, inputs: &[Node]) -> Outcome<Type> {
        let first = value(&inputs[0])?;
        match op {
            Op::Conditional(ty) => self.expect_all(inputs, &[Type::BOOL, ty, ty]).map(|()| ty),
            Op::Equal | Op::NotEqual => self.comparable(first, value(&inputs[1])?).map(|()| Type::BOOL),
            Op::Convert(to) => match Conversion::between(self.schema, first, to) {
                Some(_) => Ok(to),
                None => Err(self.mismatch(first, to)),
            },
            Op::Cast(to) => {
                self.class_of(&inputs[0])?;
                require(matches!(to.single(), Some(Base::Object(_) | Base::Class(_))), "this is no class type")?;
                Ok(to)
            }
            _ => self.expect_all(inputs, &[Type::BOOL; 2]).map(|()| Type::BOOL),
        }
    }

    fn array(&self, op: Op, inputs: &[Node]) -> Outcome<Option<Type>> {
        let array = value(&inputs[0])?;
        require(array.shape == Shape::Dynamic, "this is no dynamic array")?;
        let element = Type::of(array.base);
        let rest = &inputs[1..];
        match op {
            Op::AddItem => self.expect(&rest[0], element)?,
            Op::InsertItem => self.expect_all(rest, &[Type::INT, element])?,
            Op::Find | Op::RemoveItem => self.comparable(element, value(&rest[0])?)?,
            Op::FindMember(member) => self.comparable(self.member_of(element, member)?, value(&rest[0])?)?,
            Op::Sort => {
                let comparer = &self.package[self.signature(value(&rest[0])?)?];
                let takes_elements = comparer.parameters.iter().all(|it| self.schema.stands_for(element, it.ty));
                let fits = takes_elements && comparer.parameters.len() == 2 && comparer.result == Some(Type::INT);
                require(fits, "the comparer does not take two elements and give an int")?;
            }
            _ => self.expect_all(rest, &[Type::INT; 2])?,
        }
        Ok((!matches!(op, Op::SetLength | Op::Insert | Op::Remove | Op::Sort)).then_some(Type::INT))
    }

    fn map(&self, inputs: &[Node]) -> Outcome<()> {
        let map = value(&inputs[0])?.map().ok_or("this is no map")?;
        let [_, cursor, key, item] = inputs else { return self.expect(&inputs[1], map.key()) };
        require(matches!(cursor.op(), Some(Op::Local(_))), "the cursor is no local")?;
        self.expect(cursor, Type::INT64)?;
        for (place, ty) in [(key, map.key()), (item, map.value())].into_iter().take(2 - usize::from(item.is_omitted()))
        {
            let wanted = value(place)?;
            require(self.schema.stands_for(ty, wanted), &self.mismatch(ty, wanted))?;
        }
        Ok(())
    }

    fn expect(&self, input: &Node, wanted: Type) -> Outcome<()> {
        let found = value(input)?;
        if self.schema.stands_for(found, wanted) { Ok(()) } else { Err(self.mismatch(found, wanted)) }
    }

    fn expect_all(&self, inputs: &[Node], wanted: &[Type]) -> Outcome<()> {
        inputs.iter().zip(wanted).try_for_each(|(input, &ty)| self.expect(input, ty))
    }

    fn comparable(&self, left: Type, right: Type) -> Outcome<()> {
        let same_form = match (left.base, right.base) {
            (Base::Object(_) | Base::Class(_), Base::Object(_) | Base::Class(_)) => true,
            (Base::Delegate(_), Base::Delegate(_)) => true,
            _ => left.erased() == right.erased(),
        };
        if same_form && left.shape == right.shape { Ok(()) } else { Err(self.mismatch(right, left)) }
    }

    fn mismatch(&self, found: Type, wanted: Type) -> String {
        format!("found {}, needed {}", self.package.type_name(found), self.package.type_name(wanted))
    }

    fn class_of(&self, input: &Node) -> Outcome<ClassId> {
        match value(input)?.single() {
            Some(Base::Object(class)) => Ok(class),
            Some(Base::Class(_)) => Ok(self.schema.hierarchy.class_of_classes),
            _ => Err("this is no object".to_owned()),
        }
    }

    fn limit_of(&self, input: &Node) -> Outcome<ClassId> {
        match value(input)?.single() {
            Some(Base::Class(limit)) => Ok(limit),
            _ => Err("this is no class".to_owned()),
        }
    }

    fn signature(&self, ty: Type) -> Outcome<FunctionId> {
        match ty.single() {
            Some(Base::Delegate(signature)) => Ok(signature),
            _ => Err("this is no delegate".to_owned()),
        }
    }

    fn variable_of(&self, class: ClassId, field: FieldId) -> Outcome<Type> {
        match self.package[field].owner {
            Owner::Class(owner) if self.schema.hierarchy.descends(class, owner) => Ok(self.package[field].ty),
            _ => Err("the object does not have this variable".to_owned()),
        }
    }

    fn member_of(&self, structure: Type, field: FieldId) -> Outcome<Type> {
        match (structure.single(), self.package[field].owner) {
            (Some(Base::Struct(own)), Owner::Struct(owner)) if self.schema.extends_struct(own, owner) => {
                Ok(self.package[field].ty)
            }
            _ => Err("the value does not have this member".to_owned()),
        }
    }
}

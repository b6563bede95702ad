//! Generic signatures, as the specification writes them: `genType mix(genType, genType, float)`.

use super::{Feature, Precision, Type};

/// One bit for each instance of a signature.
type Instances = u16;

/// A parameter or result type, such as `genType`. The generic patterns of one signature vary
/// together: instance `k` of the signature is instance `k` of each.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub name: &'static str,
    /// A pattern that has only one type has it in every instance.
    types: &'static [Type],
    /// By a named type's id, the instances that it is, so that matching takes no search.
    instances: [Instances; Type::NAMED],
}

impl Pattern {
    pub const fn generic(name: &'static str, types: &'static [Type]) -> Self {
        let mut instances = [0; Type::NAMED];
        let mut instance = 0;
        while instance < types.len() {
            instances[types[instance].index()] |= 1 << instance;
            instance += 1;
        }
        Self { name, types, instances }
    }

    /// A type that is not generic. It is in an array so that the pattern can borrow it as a slice.
    pub const fn exactly(types: &'static [Type; 1]) -> Self {
        let mut instances = [0; Type::NAMED];
        instances[types[0].index()] = Instances::MAX;
        Self { name: types[0].keyword().expect("a pattern is of named types"), types, instances }
    }

    #[inline]
    fn instances_of(&self, ty: Type) -> Instances {
        self.instances.get(ty.index()).copied().unwrap_or(0)
    }

    /// Its type in one of its signature's [instances](Signature::instances).
    pub fn instance(&self, number: usize) -> Type {
        self.types[number.min(self.types.len() - 1)]
    }

    /// Its type in the first of `instances`.
    #[inline]
    fn first_type(&self, instances: Instances) -> Option<Type> {
        match self.types {
            &[only] => Some(only),
            types => types.get(instances.trailing_zeros() as usize).copied(),
        }
    }
}

/// Where a built-in's result gets its precision.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ResultPrecision {
    HighestArgument,
    FirstArgument,
    Fixed(Precision),
}

/// One overload of a built-in function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub result: &'static Pattern,
    pub parameters: &'static [&'static Pattern],
    pub needs: Feature,
}

impl Signature {
    /// The result type, if the arguments fit exactly.
    #[inline]
    pub fn result_for(&self, arguments: &[Type]) -> Option<Type> {
        if arguments.len() != self.parameters.len() {
            return None;
        }
        let (fitting, instances) = self.fit(arguments);
        if fitting == arguments.len() { self.result.first_type(instances) } else { None }
    }

    /// Each overload that it stands for, by its number.
    pub fn instances(&self) -> std::ops::Range<usize> {
        let counts = self.parameters.iter().map(|pattern| pattern.types.len());
        0..counts.max().unwrap_or(1)
    }

    /// How many leading arguments fit at best, and the type that the next one would need.
    pub fn best_fit(&self, arguments: &[Type]) -> (usize, Option<Type>) {
        let (fitting, instances) = self.fit(arguments);
        (fitting, self.parameters.get(fitting).and_then(|next| next.first_type(instances)))
    }

    /// The most leading arguments that one instance takes, and the instances that take so many.
    #[inline]
    fn fit(&self, arguments: &[Type]) -> (usize, Instances) {
        let mut instances = Instances::MAX;
        let mut fitting = 0;
        for (parameter, &argument) in self.parameters.iter().zip(arguments) {
            let remaining = instances & parameter.instances_of(argument);
            if remaining == 0 {
                break;
            }
            instances = remaining;
            fitting += 1;
        }
        (fitting, instances)
    }
}

//! Type objects: a table of an author's structs, read from data with prototypes.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Index;

use gridgame_core::state::{Form, Part};
use gridgame_core::{Hasher, Invalid, LevelFile, Refusal, Setting, Setup, State, Text};

use crate::document::{Node, Value};
use crate::{Kind, Name, Table, lookup, plain};

const MOST_TYPES: usize = 10_000;
/// The longest value, in bytes. Each is copied to every heir, so this bounds the table's size.
const LONGEST_VALUE: usize = 4096;

/// All the types of one sort, such as a game's monsters: see [`Files::types`](crate::Files::types).
///
/// `T` derives [`Setup`], which gives each field its name, default and range.
#[derive(Clone)]
pub struct Types<T> {
    sort: String,
    types: Vec<(Name, T)>,
    places: BTreeMap<Name, usize>,
    /// For errors only, so that moving a line changes no checksum.
    origins: Vec<Origin>,
}

/// A type as it is written.
#[derive(Clone)]
struct Origin {
    name: Name,
    file: String,
    line: u32,
    prototype: Option<Setting>,
    fields: Vec<Setting>,
}

impl Origin {
    fn read(file: &str, key: Option<String>, node: Node) -> Result<Self, Invalid> {
        let line = node.line;
        let mut fields = node.settings()?;
        let mut take = |key| fields.extract_if(.., |field| plain(&field.key) == key).last();
        let name = key.or_else(|| take("name").map(|name| name.value));
        let name = name.ok_or(Invalid::new("a type in a list needs a \"name\""));
        let name = name.and_then(|name| Name::from_text(name.trim()));
        let name = name.map_err(|error| error.at_line(line))?;
        Ok(Self { name, file: file.into(), line, prototype: take("prototype"), fields })
    }

    /// The types of a table that is keyed by their names, or of a list in which each has a name.
    fn read_all(file: LevelFile<'_>) -> Result<Vec<Self>, Invalid> {
        let entries = match Node::read(file)? {
            Node { value: Value::Table(entries), .. } => entries,
            other => vec![(String::new(), other)],
        };
        let mut origins = Vec::new();
        for (key, node) in entries {
            match node.value {
                Value::Table(_) => origins.push(Self::read(file.name, Some(key), node)?),
                Value::List(items) => {
                    for item in items {
                        origins.push(Self::read(file.name, None, item)?);
                    }
                }
                // Editors look here for a file's JSON schema.
                Value::Text(_) if key == "$schema" => {}
                Value::Text(text) => {
                    let error = Invalid::expected("a type with its fields", &text);
                    return Err(error.within(key).at_line(node.line));
                }
            }
        }
        Ok(origins)
    }

    fn blame(&self, field: Option<&Setting>, error: impl Display) -> Invalid {
        let line = field.and_then(|field| field.line).unwrap_or(self.line);
        Invalid::new(format!("{}: line {line}: {}: {error}", self.file, self.name))
    }

    fn fill<T: Setup>(&self, mut value: T) -> Result<T, Invalid> {
        for field in &self.fields {
            let known = T::KEYS.iter().map(|key| key.name).chain(["prototype"]);
            let result = lookup("field", &field.key, known).and_then(|place| {
                let key = T::KEYS.get(place).map_or("prototype", |key| key.name);
                let result = match field.value.len() {
                    0..=LONGEST_VALUE => value.set(key, field.value.trim()),
                    _ => Err(Invalid::new(format!("a value has at most {LONGEST_VALUE} bytes"))),
                };
                result.map_err(|error| error.within(key))
            });
            result.map_err(|error| self.blame(Some(field), error))?;
        }
        Ok(value)
    }
}

impl<T: Setup + Clone> Types<T> {
    pub(crate) fn read(sort: &str, files: &[LevelFile<'_>]) -> Result<Self, Invalid> {
        let (types, places, origins) = Default::default();
        let mut table = Self { sort: sort.into(), types, places, origins };
        for &file in files {
            let in_file = |error| Invalid::new(format!("{}: {error}", file.name));
            Origin::read_all(file).map_err(in_file)?.into_iter().try_for_each(|o| table.add(o))?;
        }
        let mut values = vec![None; table.origins.len()];
        for place in 0..values.len() {
            table.copy_down(place, &mut values)?;
        }
        let names = table.origins.iter().map(|origin| origin.name);
        table.types = names.zip(values.into_iter().flatten()).collect();
        Ok(table)
    }

    fn add(&mut self, origin: Origin) -> Result<(), Invalid> {
        if self.origins.len() == MOST_TYPES {
            return Err(origin.blame(None, format_args!("there are over {MOST_TYPES} types")));
        }
        if let Some(earlier) = self.places.insert(origin.name, self.origins.len()) {
            let Origin { file, line, .. } = &self.origins[earlier];
            let error = format!("it is already in {file} on line {line}; rename one of the two");
            return Err(origin.blame(None, error));
        }
        self.origins.push(origin);
        Ok(())
    }

    /// Fills the type at `place`, after any of its ancestors that are not filled yet.
    fn copy_down(&self, place: usize, values: &mut [Option<T>]) -> Result<(), Invalid> {
        let (mut chain, mut next) = (Vec::new(), Some(place));
        while let Some(place) = next.filter(|&place| values[place].is_none()) {
            if chain.len() == values.len() {
                return Err(self.cycle(&chain, place));
            }
            chain.push(place);
            next = self.parent(place)?;
        }
        for place in chain.into_iter().rev() {
            let inherited = next.and_then(|parent| values[parent].clone()).unwrap_or_default();
            values[place] = Some(self.origins[place].fill(inherited)?);
            next = Some(place);
        }
        Ok(())
    }

    fn cycle(&self, chain: &[usize], member: usize) -> Invalid {
        let start = chain.iter().rposition(|&place| place == member).unwrap_or(0);
        let names = chain[start..].iter().chain([&member]).take(20);
        let names: Vec<_> = names.map(|&place| self.origins[place].name.as_str()).collect();
        let (origin, circle) = (&self.origins[member], names.join(" -> "));
        let error = format!("the prototypes form a cycle, {circle}; take one of them out");
        origin.blame(origin.prototype.as_ref(), error)
    }
}

impl<T> Types<T> {
    /// The type of this name.
    #[inline]
    pub fn get(&self, name: Name) -> Option<Kind<T>> {
        self.places.get(&name).copied().map(Kind::at)
    }

    /// The type of this name, whatever its letter case and word separators.
    ///
    /// # Errors
    /// If there is none. The error suggests the nearest name.
    pub fn find(&self, name: impl AsRef<str>) -> Result<Kind<T>, Invalid> {
        let (name, known) = (name.as_ref(), self.origins.iter().map(|o| o.name.as_str()));
        let exact = Name::from_text(name).ok().and_then(|name| self.get(name));
        exact.map_or_else(
            || lookup(&format!("type of {}", self.sort), name, known).map(Kind::at),
            Ok,
        )
    }

    /// The type of each name.
    ///
    /// # Errors
    /// As for [`find`](Self::find).
    pub fn find_all(&self, names: &[Name]) -> Result<Vec<Kind<T>>, Invalid> {
        names.iter().map(|name| self.find(name)).collect()
    }

    /// The type that an input names.
    ///
    /// # Errors
    /// As for [`find`](Self::find), as a reason to refuse the input.
    #[inline]
    pub fn named(&self, name: Name) -> Result<Kind<T>, Refusal> {
        self.get(name).map_or_else(|| self.find(name).map_err(|e| Refusal::new(e.reason)), Ok)
    }

    /// A type's name.
    #[inline]
    pub fn name(&self, kind: Kind<T>) -> Name {
        self.types[kind.index()].0
    }

    /// Every type, in the order of the files.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind<T>> + Clone + use<T> {
        (0..self.types.len()).map(Kind::at)
    }

    /// Works something out from a `field` of each type, such as the type or script that it names.
    ///
    /// # Errors
    /// The first error of `work`, placed on the line that gave the field its value.
    pub fn resolve<V>(
        &self,
        field: &str,
        mut work: impl FnMut(&T) -> Result<V, Invalid>,
    ) -> Result<Table<T, V>, Invalid> {
        let values = self.types.iter().enumerate().map(|(place, (_, value))| {
            work(value).map_err(|error| self.blame(place, field, &error))
        });
        values.collect::<Result<_, _>>().map(Table::new)
    }

    fn parent(&self, place: usize) -> Result<Option<usize>, Invalid> {
        let origin = &self.origins[place];
        let Some(prototype) = origin.prototype.as_ref().filter(|p| ![".", ""].contains(&&*p.value))
        else {
            return Ok(None);
        };
        let blame = |error: Invalid| origin.blame(Some(prototype), error.within("prototype"));
        self.find(&prototype.value).map(|parent| Some(parent.index())).map_err(blame)
    }

    fn blame(&self, place: usize, field: &str, error: &Invalid) -> Invalid {
        let ancestors = std::iter::successors(Some(place), |&heir| self.parent(heir).ok()?);
        let given = ancestors.map(|place| &self.origins[place]).find_map(|origin| {
            let setting = origin.fields.iter().find(|given| plain(&given.key) == plain(field));
            setting.map(|setting| (origin, Some(setting)))
        });
        let (origin, setting) = given.unwrap_or((&self.origins[place], None));
        origin.blame(setting, format_args!("{field}: {error}"))
    }
}

impl<T> Index<Kind<T>> for Types<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: Kind<T>) -> &T {
        &self.types[kind.index()].1
    }
}

impl<T: State + Clone> State for Types<T> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.types.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.types.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.types.visit_parts(visit);
    }

    fn label(&self) -> String {
        format!("{} types", self.types.len())
    }
}

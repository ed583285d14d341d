//! Works out a recipe's formulas, which adds their nodes to a sheet.

use super::{Book, Formula, Recipe};
use crate::sheet::{Argument, Refusal, Sheet};
use crate::term::Term;
use shadeloom_graph::edit::formula::syntax::Expression;
use shadeloom_graph::{Library, Type};

/// What an importer tells recipes about the node in hand.
pub(crate) trait Source {
    /// What a name means, such as an input's or a setting's.
    fn name(&mut self, name: &str, sheet: &mut Sheet) -> Result<Term, Refusal>;

    /// The result of one of the importer's own functions, if it has one of this name.
    fn call(
        &mut self,
        name: &str,
        arguments: &[Term],
        sheet: &mut Sheet,
    ) -> Option<Result<Term, Refusal>>;
}

/// The names that are known in one use of a recipe.
struct Scope<'a> {
    recipe: &'a Recipe,
    known: Vec<(&'a str, Term)>,
    /// The lines being worked out. Within itself, a line's name means what it would without the line.
    open: Vec<&'a str>,
}

/// One use of a recipe.
pub(crate) struct Cook<'a> {
    book: &'a Book,
    scope: Scope<'a>,
    source: &'a mut dyn Source,
    pub(crate) sheet: &'a mut Sheet,
    pub(crate) warnings: Vec<String>,
}

type Outcome = Result<Term, Refusal>;

fn known_number(term: &Term) -> Result<f32, Refusal> {
    term.number().ok_or_else(|| "a choice depends on a link, and must be constant".into())
}

impl<'a> Cook<'a> {
    pub(crate) fn new(
        book: &'a Book,
        recipe: &'a Recipe,
        source: &'a mut dyn Source,
        sheet: &'a mut Sheet,
    ) -> Self {
        let scope = Scope { recipe, known: Vec::new(), open: Vec::new() };
        Self { book, scope, source, sheet, warnings: Vec::new() }
    }

    /// Gives a name a value.
    pub(crate) fn bind(&mut self, name: &'a str, term: Term) {
        self.scope.known.push((name, term));
    }

    /// The line `name`, whose outermost node stays even if its inputs are constant.
    pub(crate) fn result(&mut self, name: &str) -> Outcome {
        self.name(name, false)
    }

    /// A formula that is in no recipe.
    pub(crate) fn formula(&mut self, formula: &Formula) -> Outcome {
        self.evaluate(formula.expression()?, true)
    }

    /// The result of a `def`, the importer's function or a library node.
    pub(crate) fn call(&mut self, name: &str, arguments: Vec<Argument>, may_fold: bool) -> Outcome {
        if let Some(&place) = self.book.functions.get(name) {
            let recipe = &self.book.recipes[place];
            let given =
                arguments.into_iter().map(|(_, term)| term).chain(std::iter::repeat(Term::Nothing));
            let inner = Scope {
                recipe,
                known: recipe.words.iter().copied().zip(given).collect(),
                open: Vec::new(),
            };
            let outer = std::mem::replace(&mut self.scope, inner);
            let result = self.name("", may_fold);
            self.scope = outer;
            return result;
        }
        let terms: Vec<Term> = arguments.iter().map(|(_, term)| term.clone()).collect();
        Ok(match (name, &terms[..]) {
            ("given", [x]) => (*x != Term::Nothing).into(),
            ("is_constant", [x]) => x.number().is_some().into(),
            ("is", [a, b]) => are_equal(a, b).into(),
            ("width", [x]) => x.width().into(),
            ("widen", [x, width]) => self.widen(x, known_number(width)? as usize)?,
            ("record", parts) => {
                let (pairs, _) = parts.as_chunks();
                Term::record(
                    pairs
                        .iter()
                        .map(|[name, part]| (name.text().unwrap_or_default(), part.clone())),
                )
            }
            ("refuse", [Term::Text(reason)]) => return Err(reason.to_string()),
            ("vec2" | "vec3" | "vec4", [x]) => {
                self.widen(x, usize::from(name.as_bytes()[3] - b'0'))?
            }
            ("vec2" | "vec3" | "vec4", _) => self
                .sheet
                .call("combine", &arguments, true)?
                .part(name)
                .cloned()
                .unwrap_or_default(),
            _ => match self.source.call(name, &terms, self.sheet) {
                Some(result) => result?,
                None => self.sheet.call(name, &arguments, may_fold)?,
            },
        })
    }

    fn widen(&mut self, term: &Term, width: usize) -> Outcome {
        if !(1..=4).contains(&width) {
            return Err("it is not of a type that this kind of node has".into());
        }
        let converted = term.wire().map(|wire| self.sheet.convert(wire, Type::with_width(width)));
        Ok(converted.transpose()?.map_or(Term::Nothing, Term::from))
    }

    fn name(&mut self, name: &str, may_fold: bool) -> Outcome {
        if let Some((_, term)) = self.scope.known.iter().rfind(|(known, _)| *known == name) {
            return Ok(term.clone());
        }
        let recipe = self.scope.recipe;
        match recipe.line(name).filter(|_| !self.scope.open.contains(&name)) {
            Some((name, formula)) => {
                self.scope.open.push(name);
                let result = formula.expression().and_then(|line| self.evaluate(line, may_fold));
                self.scope.open.pop();
                self.bind(name, result.clone()?);
                result
            }
            None if name == "nothing" => Ok(Term::Nothing),
            None if matches!(name, "true" | "false") => Ok((name == "true").into()),
            None => self.source.name(name, self.sheet),
        }
    }

    fn evaluate(&mut self, expression: &Expression, may_fold: bool) -> Outcome {
        match expression {
            Expression::Number(number) => Ok(Term::numbers(&[*number])),
            Expression::Text(text) => Ok((*text).into()),
            Expression::Name(name) => self.name(name, may_fold),
            Expression::Named(name, _) => Err(format!("`{name}=` is out of place")),
            Expression::Binary(sign, left, right) => {
                let ty = match sign {
                    '+' => "add",
                    '-' => "subtract",
                    '*' => "multiply",
                    '/' => "divide",
                    '%' => "modulo",
                    _ => "power",
                };
                let arguments =
                    [(None, self.evaluate(left, true)?), (None, self.evaluate(right, true)?)];
                self.sheet.call(ty, &arguments, may_fold)
            }
            Expression::Member(owner, member) => {
                // Naming one of a node's outputs leaves that node the outermost.
                let is_output = |name: &str| {
                    let def = Library::builtin().get(name);
                    def.is_some_and(|def| def.output_index(&(*member).into()).is_some())
                };
                let keeps = matches!(**owner, Expression::Call(name, _) if is_output(name));
                let owner = self.evaluate(owner, may_fold || !keeps)?;
                match (owner.part(member), &owner) {
                    (Some(part), _) => Ok(part.clone()),
                    (None, Term::Wire(wire)) => self.sheet.components(wire, member),
                    _ => Ok(Term::Nothing),
                }
            }
            Expression::Call(name, arguments) => match self.choose(name, arguments, may_fold)? {
                Some(term) => Ok(term),
                None => {
                    let argument = |argument| match argument {
                        &Expression::Named(name, ref value) => {
                            Ok((Some(name), self.evaluate(value, true)?))
                        }
                        value => Ok((None, self.evaluate(value, true)?)),
                    };
                    let arguments =
                        arguments.iter().map(argument).collect::<Result<_, Refusal>>()?;
                    self.call(name, arguments, may_fold)
                }
            },
        }
    }

    /// The functions that work out only the argument that they choose.
    fn choose(
        &mut self,
        name: &str,
        arguments: &[Expression],
        may_fold: bool,
    ) -> Result<Option<Term>, Refusal> {
        let ("if" | "pick" | "match" | "otherwise" | "warn", [first, rest @ ..]) =
            (name, arguments)
        else {
            return Ok(None);
        };
        let first = self.evaluate(first, true)?;
        let chosen = match (name, rest) {
            ("if", [yes, no]) => match first.number() {
                Some(test) => Some(if test != 0.0 { yes } else { no }),
                None => {
                    let arguments = [first, self.evaluate(yes, true)?, self.evaluate(no, true)?];
                    return self
                        .sheet
                        .call("branch", &arguments.map(|term| (None, term)), false)
                        .map(Some);
                }
            },
            ("pick", _) => {
                usize::try_from(known_number(&first)? as i64).ok().and_then(|at| rest.get(at))
            }
            ("otherwise", _) if first != Term::Nothing => return Ok(Some(first)),
            ("match", _) => {
                let (pairs, last) = rest.as_chunks();
                let mut chosen = last.first();
                for [key, value] in pairs.iter().rev() {
                    if are_equal(&first, &self.evaluate(key, true)?) {
                        chosen = Some(value);
                    }
                }
                chosen
            }
            _ => {
                let warning =
                    first.text().map(String::from).filter(|text| !self.warnings.contains(text));
                self.warnings.extend(warning);
                rest.first()
            }
        };
        let unknown = || match (first.text(), first.number()) {
            (Some(text), _) => format!("it has the option {text:?}, which is not known"),
            (_, number) => {
                format!("it has option number {}, which is not known", number.unwrap_or(0.0))
            }
        };
        self.evaluate(chosen.ok_or_else(unknown)?, may_fold).map(Some)
    }
}

/// Whether two texts, or two constants in every component, are the same.
fn are_equal(a: &Term, b: &Term) -> bool {
    match (a.constant(), b.constant()) {
        (Some(a), Some(b)) => {
            let ty = a.ty().max(b.ty()).max(Type::Float);
            a.convert(ty) == b.convert(ty)
        }
        _ => {
            a == b
                || a.number().is_some() && a.number() == b.number() && a.width().max(b.width()) == 1
        }
    }
}

//! Writes loops: a `var` for each carried value, and a `for` with a constant bound.

use super::expression::Writer;
use super::put;
use super::statements::Pin;
use crate::ir::{Exit, Id, LoopArguments, LoopId, Op};
use shadeloom_graph::Type;
use shadeloom_graph::library::Precedence::Loose;
use smol_str::SmolStr;

#[derive(Clone, Default)]
pub(super) struct LoopNames {
    pub(super) index: SmolStr,
    pub(super) carried: Vec<SmolStr>,
    /// What is read afterwards, beyond the carried values. The names are given as it is written.
    exits: Vec<(Exit, SmolStr)>,
    /// The values inside it that have lines.
    pub(super) statements: Vec<Id>,
}

impl LoopNames {
    pub(super) fn of_exit(&self, exit: Exit) -> &str {
        match exit {
            Exit::Final(place) => &self.carried[usize::from(place)],
            _ => &self.exits.iter().find(|(known, _)| *known == exit).expect("it was planned").1,
        }
    }
}

impl Writer<'_, '_> {
    /// Notes what each loop must leave behind, and returns what loops demand of each value.
    pub(super) fn plan_loops(&mut self) -> Vec<Pin> {
        let function = self.function;
        if function.loops.is_empty() {
            return Vec::new();
        }
        self.loops = vec![LoopNames::default(); function.loops.len()];
        let mut pins = vec![Pin::None; function.len()];
        let mut pin = |id: Id, pin: Pin| {
            if pins[id.get()] < pin {
                pins[id.get()] = pin;
            }
        };
        for id in self.routine.live() {
            match function[id].op {
                Op::Exit(_, Exit::Final(_)) => {}
                Op::Exit(one, exit) => self.loops[one.get()].exits.push((exit, SmolStr::default())),
                Op::Loop(one) => {
                    let LoopArguments { count, stop, next, .. } = function.loop_arguments(id);
                    pin(count, Pin::Hoisted);
                    let changed = (0..)
                        .zip(next)
                        .filter(|&(place, &next)| function[next].op != Op::Carried(one, place));
                    // They are read in this order, and each but the stop is then assigned.
                    for (turn, &read) in changed.map(|(_, next)| next).chain([&stop]).enumerate() {
                        match function[read].scope == Some(one) {
                            true if turn > 0 => pin(read, Pin::Saved),
                            true => {}
                            false => pin(read, Pin::Hoisted),
                        }
                    }
                }
                _ => {
                    let is_outer =
                        |argument: &&Id| function[**argument].scope != function[id].scope;
                    function
                        .arguments(id)
                        .iter()
                        .filter(is_outer)
                        .for_each(|&outer| pin(outer, Pin::Hoisted));
                }
            }
        }
        pins
    }

    pub(super) fn write_loop(&mut self, id: Id, one: LoopId) {
        let function = self.function;
        let (known, arguments) = (function.loops[one.get()], function.loop_arguments(id));
        let start = self.output.text.len() as u32;
        let names = self.declare_variables(one, arguments.first);
        self.loops[one.get()] = names.clone();

        self.indent();
        put!(self.output.text, "for (var {0} = 0; {0} < ", names.index);
        if function.as_constant(arguments.count).is_some() {
            put!(self.output.text, "{}", known.limit);
        } else {
            self.push("min(");
            self.whole(arguments.count);
            put!(self.output.text, ", {})", known.limit);
        }
        put!(self.output.text, "; {}++) {{\n", names.index);
        self.depth += 1;
        names.statements.iter().for_each(|&inner| self.statement(inner));
        self.finish_pass(one, &names, &arguments);
        self.depth -= 1;
        self.line(&["}"]);
        self.output.spans.push((start..self.output.text.len() as u32 - 1, known.start));
    }

    fn declare_variables(&mut self, one: LoopId, first: &[Id]) -> LoopNames {
        let mut names = std::mem::take(&mut self.loops[one.get()]);
        let (_, start) = self.routine.sheet.graph.at(self.function.loops[one.get()].start);
        for (port, &value) in start.ports.iter().zip(first) {
            names.carried.push(self.namer.take(&port.name));
            self.assign(&["var ", &names.carried[names.carried.len() - 1]], value);
        }
        for (exit, name) in &mut names.exits {
            let (wanted, initial) = match *exit {
                Exit::Passes => ("passes".into(), "0.0"),
                Exit::Stopped => ("stopped".into(), "false"),
                Exit::Last(place) | Exit::Final(place) => {
                    let carried = &names.carried[usize::from(place)];
                    (format!("last_{carried}"), carried.as_str())
                }
            };
            *name = self.namer.take(&wanted);
            self.line(&["var ", name, " = ", initial, ";"]);
        }
        names.index = self.namer.take("index");
        names
    }

    fn finish_pass(&mut self, one: LoopId, names: &LoopNames, arguments: &LoopArguments) {
        for (exit, name) in &names.exits {
            match *exit {
                Exit::Last(place) => {
                    self.line(&[name, " = ", &names.carried[usize::from(place)], ";"])
                }
                Exit::Passes => self.line(&[name, " += 1.0;"]),
                Exit::Stopped | Exit::Final(_) => {}
            }
        }
        for ((place, &next), name) in (0..).zip(arguments.next).zip(&names.carried) {
            if self.function[next].op != Op::Carried(one, place) {
                self.assign(&[name], next);
            }
        }
        let stop = self.function.as_constant(arguments.stop);
        if stop.is_none_or(|stop| stop.convert(Type::Bool).is_true()) {
            self.indent();
            self.push("if ");
            self.value(arguments.stop, Loose);
            self.push(" {\n");
            self.depth += 1;
            for (_, name) in names.exits.iter().filter(|(exit, _)| *exit == Exit::Stopped) {
                self.line(&[name, " = true;"]);
            }
            self.line(&["break;"]);
            self.depth -= 1;
            self.line(&["}"]);
        }
    }

    fn assign(&mut self, target: &[&str], value: Id) {
        self.indent();
        self.output.text.extend(target.iter().copied().chain([" = "]));
        self.value(value, Loose);
        self.push(";\n");
    }

    fn line(&mut self, parts: &[&str]) {
        self.indent();
        self.output.text.extend(parts.iter().copied().chain(["\n"]));
    }
}

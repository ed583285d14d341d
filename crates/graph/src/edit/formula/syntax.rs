//! Text to an expression tree.

use std::f64::consts::{PI, TAU};

/// Bounds the depth of the tree, and with it all recursion over it.
const MAX_LENGTH: usize = 600;

/// A formula, or a part of one.
#[derive(Debug)]
pub enum Expression<'a> {
    /// `2`, `pi` or `1 / 3`
    Number(f64),
    /// `'text'`
    Text(&'a str),
    /// `time`
    Name(&'a str),
    /// `lerp(a, b, t)`
    Call(&'a str, Vec<Self>),
    /// `mode=screen`, as an argument.
    Named(&'a str, Box<Self>),
    /// `uv.x`
    Member(Box<Self>, &'a str),
    /// `a + b`
    Binary(char, Box<Self>, Box<Self>),
}

/// Reads a formula, or says what is wrong with it.
pub fn parse(text: &str) -> Result<Expression<'_>, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("A formula has at most {MAX_LENGTH} characters"));
    }
    let mut parser = Parser { rest: text };
    let expression = parser.binary(0)?;
    parser.peek().map_or(Ok(expression), |extra| Err(format!("Unexpected \"{extra}\"")))
}

struct Parser<'a> {
    rest: &'a str,
}

/// How tightly an operator holds its left and its right side.
fn binding(operator: char) -> Option<(u8, u8)> {
    match operator {
        '+' | '-' => Some((1, 2)),
        '*' | '/' | '%' => Some((3, 4)),
        '^' => Some((6, 5)),
        _ => None,
    }
}
const NEGATION: u8 = 5;

/// Joins two sides, and does the arithmetic now if both are plain numbers.
fn join<'a>(operator: char, left: Expression<'a>, right: Expression<'a>) -> Expression<'a> {
    use Expression::{Binary, Number};
    match (operator, &left, &right) {
        ('+', Number(a), Number(b)) => Number(a + b),
        ('-', Number(a), Number(b)) => Number(a - b),
        ('*', Number(a), Number(b)) => Number(a * b),
        ('/', Number(a), Number(b)) => Number(a / b),
        ('^', Number(a), Number(b)) => Number(a.powf(*b)),
        _ => Binary(operator, left.into(), right.into()),
    }
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, sign: char) -> bool {
        self.peek() == Some(sign) && !self.take(sign.len_utf8()).is_empty()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.rest.find(|next| !belongs(next)).unwrap_or(self.rest.len()))
    }

    fn name(&mut self) -> &'a str {
        self.take_while(|next| next.is_alphanumeric() || next == '_')
    }

    fn close(&mut self) -> Result<(), String> {
        self.eat(')').then_some(()).ok_or_else(|| "A \")\" is missing".into())
    }

    fn binary(&mut self, at_least: u8) -> Result<Expression<'a>, String> {
        let mut left = if self.eat('-') {
            join('*', self.binary(NEGATION)?, Expression::Number(-1.0))
        } else {
            self.eat('+');
            self.primary()?
        };
        while let Some(operator) = self.peek()
            && let Some((_, right)) = binding(operator).filter(|(left, _)| *left >= at_least)
        {
            self.eat(operator);
            left = join(operator, left, self.binary(right)?);
        }
        Ok(left)
    }

    fn primary(&mut self) -> Result<Expression<'a>, String> {
        let mut value = match self.peek().ok_or("The formula ends too soon")? {
            '(' => {
                self.eat('(');
                let inner = self.binary(0)?;
                self.close()?;
                inner
            }
            '\'' => {
                self.eat('\'');
                let text = self.take_while(|next| next != '\'');
                return self
                    .eat('\'')
                    .then_some(Expression::Text(text))
                    .ok_or_else(|| "A \"'\" is missing".into());
            }
            '0'..='9' | '.' => return self.number(),
            first if first.is_alphabetic() || first == '_' => self.name_or_call()?,
            other => return Err(format!("Unexpected \"{other}\"")),
        };
        while self.eat('.') {
            value = Expression::Member(value.into(), self.name());
        }
        Ok(value)
    }

    fn number(&mut self) -> Result<Expression<'a>, String> {
        let mut previous = ' ';
        let text = self.take_while(|next| {
            let is_sign = matches!(next, '+' | '-') && matches!(previous, 'e' | 'E');
            previous = next;
            matches!(next, '0'..='9' | '.' | 'e' | 'E') || is_sign
        });
        text.parse().map(Expression::Number).map_err(|_| format!("\"{text}\" is not a number"))
    }

    fn name_or_call(&mut self) -> Result<Expression<'a>, String> {
        let name = self.name();
        if !self.eat('(') {
            return Ok(match name.to_lowercase().as_str() {
                "pi" | "π" => Expression::Number(PI),
                "tau" | "τ" => Expression::Number(TAU),
                _ => Expression::Name(name),
            });
        }
        let mut arguments = Vec::new();
        while self.peek() != Some(')') && (arguments.is_empty() || self.eat(',')) {
            arguments.push(match self.binary(0)? {
                Expression::Name(name) if self.eat('=') => {
                    Expression::Named(name, self.binary(0)?.into())
                }
                other => other,
            });
        }
        self.close()?;
        Ok(Expression::Call(name, arguments))
    }
}

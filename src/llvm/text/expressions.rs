//! Turns the constant expressions that LLVM has dropped into instructions at the start of their function.
//!
//! `store i64 mul (i64 A, i64 4), ...` becomes `store i64 %name, ...`, after `%name = mul i64 A, 4`. An expression that
//! holds such a name is no constant any more, and follows it. Initialisers and aggregates have no such way out.

use super::lexer::{Lexer, Token};

/// How the instruction's operands differ from the expression's.
#[derive(Clone, Copy, PartialEq)]
enum Operands {
    Same,
    /// The second has no type.
    OneType,
}

/// Divisions of integers are not here, since they may not run where the program would not have run them.
fn dropped(keyword: &[u8]) -> Option<Operands> {
    match keyword {
        b"mul" | b"shl" | b"lshr" | b"ashr" | b"and" | b"or" | b"icmp" | b"fcmp" => Some(Operands::OneType),
        b"fadd" | b"fsub" | b"fmul" | b"fdiv" | b"frem" => Some(Operands::OneType),
        b"zext" | b"sext" | b"fptrunc" | b"fpext" | b"fptoui" | b"fptosi" | b"uitofp" | b"sitofp" => {
            Some(Operands::Same)
        }
        b"fneg" | b"select" | b"extractvalue" | b"insertvalue" => Some(Operands::Same),
        _ => None,
    }
}

fn surviving(keyword: &[u8]) -> Option<Operands> {
    match keyword {
        b"add" | b"sub" | b"xor" => Some(Operands::OneType),
        b"trunc" | b"ptrtoint" | b"inttoptr" | b"bitcast" | b"addrspacecast" | b"getelementptr" => Some(Operands::Same),
        b"extractelement" | b"insertelement" | b"shufflevector" => Some(Operands::Same),
        _ => None,
    }
}

/// What follows the parenthesis, if the keyword starts an expression rather than an instruction.
fn opening<'a>(keyword: &[u8], tokens: &Lexer<'a>) -> Option<Lexer<'a>> {
    let mut ahead = tokens.clone();
    if keyword.ends_with(b"cmp") {
        ahead.next();
    }
    let is_flag = |token: &Token| matches!(token, Token::Word(b"nuw" | b"nsw" | b"exact" | b"inbounds"));
    (ahead.find(|token| !is_flag(token))? == Token::Mark(b'(')).then_some(ahead)
}

/// `tokens` follow the keyword.
pub fn starts_dropped(keyword: &[u8], tokens: &Lexer) -> bool {
    dropped(keyword).is_some() && opening(keyword, tokens).is_some()
}

/// An expression whose parenthesis is open. Its places are in the output.
struct Expression {
    start: usize,
    parenthesis: usize,
    operands: Operands,
    must_move: bool,
}

pub fn hoist(text: &[u8]) -> Vec<u8> {
    let (mut tokens, mut output, mut done) = (Lexer::new(text), Vec::with_capacity(text.len()), 0);
    while tokens.any(|token| token == Token::Word(b"define")) && enter_body(&mut tokens).is_some() {
        output.extend_from_slice(&text[done..tokens.offset()]);
        let (mut prologue, mut body) = (Vec::new(), Vec::new());
        rewrite_body(text, &mut tokens, &mut prologue, &mut body);
        output.append(&mut prologue);
        output.append(&mut body);
        done = tokens.offset();
    }
    output.extend_from_slice(&text[done..]);
    output
}

/// From `define` to where the first instruction may stand.
fn enter_body(tokens: &mut Lexer) -> Option<()> {
    tokens.find(|token| matches!(token, Token::Global(_)))?;
    loop {
        match tokens.next()? {
            Token::Mark(b'{') => break,
            Token::Mark(b'(') => tokens.skip_group(),
            Token::Mark(b'!') if tokens.eat(Token::Mark(b'{')) => tokens.skip_group(),
            _ => {}
        }
    }
    if tokens.clone().nth(1) == Some(Token::Mark(b':')) {
        tokens.nth(1);
    }
    Some(())
}

fn rewrite_body(text: &[u8], tokens: &mut Lexer, prologue: &mut Vec<u8>, body: &mut Vec<u8>) {
    // An entry for each open bracket, from the body's own.
    let (mut open, mut done): (Vec<Option<Expression>>, _) = (vec![None], tokens.offset());
    while !open.is_empty()
        && let Some(token) = tokens.next()
    {
        let mut closed = None;
        match token {
            Token::Word(keyword) if tokens.is_keyword(keyword) => {
                if let Some(operands) = dropped(keyword).or_else(|| surviving(keyword))
                    && let Some(inside) = opening(keyword, tokens)
                {
                    *tokens = inside;
                    let [start, parenthesis] =
                        [tokens.offset_of(keyword), tokens.offset() - 1].map(|place| body.len() + place - done);
                    open.push(Some(Expression { start, parenthesis, operands, must_move: dropped(keyword).is_some() }));
                }
            }
            Token::Mark(b'(' | b'[' | b'{' | b'<') => open.push(None),
            Token::Mark(b')' | b']' | b'}' | b'>') => closed = open.pop().flatten(),
            _ => {}
        }
        body.extend_from_slice(&text[done..tokens.offset()]);
        done = tokens.offset();
        if let Some(expression) = closed.filter(|it| it.must_move && !body[it.start..].contains(&b'\n')) {
            let name = format!("%\"constant expression {done}\"");
            prologue.extend(format!(" {name} = ").bytes());
            write_instruction(prologue, body, &expression);
            body.truncate(expression.start);
            body.extend(name.bytes());
            if let Some(Some(outer)) = open.last_mut() {
                outer.must_move = true;
            }
        }
    }
    body.extend_from_slice(&text[done..tokens.offset()]);
}

fn write_instruction(prologue: &mut Vec<u8>, body: &[u8], expression: &Expression) {
    let operands = &body[expression.parenthesis + 1..body.len() - 1];
    let (mut tokens, mut first) = (Lexer::new(operands), &[][..]);
    if expression.operands == Operands::OneType {
        while skip_item(&mut tokens).is_some_and(|token| token != Token::Mark(b',')) {}
        first = &operands[..tokens.offset()];
        skip_item(&mut tokens);
        while matches!(tokens.peek(), Some(Token::Mark(b'*' | b'(') | Token::Word(b"addrspace"))) {
            skip_item(&mut tokens);
        }
    }
    let keywords = &body[expression.start..expression.parenthesis];
    prologue.extend([keywords, b" ", first, &operands[tokens.offset()..], b" "].concat());
}

/// Consumes a token, and if it is an opening bracket, all up to the closing one.
fn skip_item<'a>(tokens: &mut Lexer<'a>) -> Option<Token<'a>> {
    let token = tokens.next()?;
    if matches!(token, Token::Mark(b'(' | b'[' | b'{' | b'<')) {
        tokens.skip_group();
    }
    Some(token)
}

//! Scans LLVM text for the types of its structs, functions, variables and pointer casts.
//!
//! LLVM's parser judges the text. Whatever this scanner cannot follow only yields no hint.

use super::{ANNOTATION, HIDDEN_ANNOTATION, Name, SourceType, SourceTypeId, SourceTypes};
use crate::llvm::text::lexer::{Lexer, Token, unescape};

/// Bounds the scanner's recursion.
const MAX_NESTING: u32 = 64;

/// Collects what `text` spells out and, if it has typed pointers, hides its pointer annotations from LLVM.
pub(in crate::llvm::read) fn scan(text: &mut [u8]) -> SourceTypes {
    if !text.contains(&b'*') {
        return SourceTypes::default();
    }
    let (found, function, annotations) = Default::default();
    let mut scanner = Scanner { tokens: Lexer::new(text), found, function, annotations };
    scanner.module();
    let Scanner { found, annotations, .. } = scanner;
    if !found.has_pointees || annotations.iter().any(|&start| is_of_opaque_llvm(&text[start..])) {
        return SourceTypes::default();
    }
    for start in annotations {
        text[start..][..ANNOTATION.len()].copy_from_slice(HIDDEN_ANNOTATION);
    }
    found
}

/// Whether an annotation's name has the overload for its string, as it has since LLVM 16. To the LLVM that wrote such
/// a text, pointees meant nothing any more.
fn is_of_opaque_llvm(name: &[u8]) -> bool {
    let name = name.split(|&byte| byte == b'(').next().unwrap_or_default();
    let mut overloads = name[ANNOTATION.len()..].rsplit(|&byte| byte == b'.').filter(|overload| !overload.is_empty());
    matches!(overloads.next(), Some([b'p', _, b'i', b'8'])) && overloads.next().is_some()
}

struct Scanner<'a> {
    tokens: Lexer<'a>,
    found: SourceTypes,
    /// The name of the last function.
    function: &'a [u8],
    /// Where each name of a pointer annotation starts.
    annotations: Vec<usize>,
}

impl<'a> Scanner<'a> {
    fn module(&mut self) {
        while let Some(token) = self.next() {
            match token {
                Token::Word(b"define" | b"declare") => self.function(),
                Token::Local(name) if self.eat(b'=') => self.definition(name),
                Token::Global(name) if self.eat(b'=') => self.variable(name),
                _ => None,
            };
        }
    }

    fn next(&mut self) -> Option<Token<'a>> {
        let token = self.tokens.next()?;
        if let Token::Global(name) = token
            && name.starts_with(ANNOTATION)
        {
            self.annotations.push(self.tokens.offset_of(name));
        }
        Some(token)
    }

    fn local_name(&self, contents: &[u8]) -> Name {
        let number = str::from_utf8(contents).ok().and_then(|digits| digits.parse().ok());
        let number = number.filter(|_| !self.tokens.is_quoted(contents));
        number.map_or_else(|| Name::Text(unescape(contents).into()), Name::Number)
    }

    fn eat(&mut self, mark: u8) -> bool {
        self.tokens.eat(Token::Mark(mark))
    }

    fn expect(&mut self, mark: u8) -> Option<()> {
        self.eat(mark).then_some(())
    }

    /// What follows `%name =`.
    fn definition(&mut self, name: &[u8]) -> Option<()> {
        match self.next()? {
            Token::Word(b"type") => return self.structure(name),
            Token::Word(b"alloca") => {}
            Token::Word(b"getelementptr" | b"load") => {
                while matches!(self.tokens.peek()?, Token::Word(b"inbounds" | b"volatile")) {
                    self.next();
                }
                // Any other type gets its pointees from the pointer.
                (self.tokens.peek()? == Token::Mark(b'{')).then_some(())?;
            }
            Token::Word(b"bitcast" | b"inttoptr") => {
                while self.tokens.peek()? != Token::Word(b"to") {
                    self.skip_attribute().or_else(|| self.next())?;
                }
                self.next();
            }
            _ => return None,
        }
        let (name, ty) = (self.local_name(name), self.source_type(0)?);
        self.found.locals.entry(unescape(self.function).into()).or_default().insert(name, ty);
        Some(())
    }

    fn structure(&mut self, name: &[u8]) -> Option<()> {
        let body = self.source_type(0)?;
        if let SourceType::Literal { members, packed } = &self.found.types[body] {
            self.found.structs.insert(self.local_name(name), (members.clone(), *packed));
        }
        Some(())
    }

    fn variable(&mut self, name: &[u8]) -> Option<()> {
        while !matches!(self.skip_attribute()?, Token::Word(b"global" | b"constant")) {}
        let ty = self.source_type(0)?;
        self.found.values.insert(unescape(name).into(), ty);
        Some(())
    }

    fn function(&mut self) -> Option<()> {
        while !self.tokens.peek().is_some_and(starts_type) {
            self.skip_attribute()?;
        }
        let result = self.source_type(0)?;
        let Token::Global(name) = self.next()? else { return None };
        self.function = name;
        self.expect(b'(')?;
        let signature = self.parameters(result, 0)?;
        let signature = self.found.add(signature);
        self.found.values.insert(unescape(name).into(), signature);
        Some(())
    }

    /// Skips a keyword, number, string or mark, with the arguments that follow it in parentheses.
    fn skip_attribute(&mut self) -> Option<Token<'a>> {
        let token = self.tokens.peek().filter(|token| !matches!(token, Token::Global(_)))?;
        self.next();
        let mut open = usize::from(matches!(token, Token::Word(_)) && self.eat(b'('));
        while open > 0 {
            match self.next()? {
                Token::Mark(b'(') => open += 1,
                Token::Mark(b')') => open -= 1,
                _ => {}
            }
        }
        Some(token)
    }

    /// What follows the `(` of a signature.
    fn parameters(&mut self, result: SourceTypeId, depth: u32) -> Option<SourceType> {
        let (mut parameters, mut variadic) = (Vec::new(), false);
        while !self.eat(b')') {
            if self.tokens.eat(Token::Word(b"...")) {
                variadic = true;
                continue;
            }
            parameters.push(self.source_type(depth + 1)?);
            while !self.eat(b',') && self.tokens.peek()? != Token::Mark(b')') {
                self.skip_attribute()?;
            }
        }
        Some(SourceType::Function { result, parameters, variadic })
    }

    fn source_type(&mut self, depth: u32) -> Option<SourceTypeId> {
        if depth > MAX_NESTING {
            return None;
        }
        let mut source_type = self.base(depth)?;
        loop {
            let ty = self.found.add(source_type);
            let space = self.address_space()?;
            source_type = if self.eat(b'*') {
                SourceType::Pointer { pointee: Some(ty), space }
            } else if self.eat(b'(') {
                self.parameters(ty, depth)?
            } else {
                return Some(ty);
            };
        }
    }

    fn base(&mut self, depth: u32) -> Option<SourceType> {
        let token = self.tokens.peek().filter(|&token| starts_type(token))?;
        self.next();
        match token {
            Token::Local(name) => Some(SourceType::Struct(self.local_name(name))),
            Token::Word(b"ptr") => Some(SourceType::Pointer { pointee: None, space: self.address_space()? }),
            Token::Word(word) => scalar(word),
            Token::Mark(b'{') => Some(SourceType::Literal { members: self.members(depth)?, packed: false }),
            Token::Mark(b'<') if self.eat(b'{') => {
                let members = self.members(depth)?;
                self.expect(b'>').map(|()| SourceType::Literal { members, packed: true })
            }
            Token::Mark(b'<') => {
                self.sequence(b'>', depth).map(|(element, length)| SourceType::Vector(element, length))
            }
            _ => self.sequence(b']', depth).map(|(element, length)| SourceType::Array(element, length)),
        }
    }

    fn members(&mut self, depth: u32) -> Option<Vec<SourceTypeId>> {
        let mut members = Vec::new();
        while !self.eat(b'}') {
            members.push(self.source_type(depth + 1)?);
            self.eat(b',');
        }
        Some(members)
    }

    /// `4 x float`, up to `close`.
    fn sequence<N: std::str::FromStr>(&mut self, close: u8, depth: u32) -> Option<(SourceTypeId, N)> {
        let length = self.number()?;
        self.tokens.eat(Token::Word(b"x")).then_some(())?;
        let element = self.source_type(depth + 1)?;
        self.expect(close).map(|()| (element, length))
    }

    fn address_space(&mut self) -> Option<u32> {
        if !self.tokens.eat(Token::Word(b"addrspace")) {
            return Some(0);
        }
        self.expect(b'(')?;
        let space = self.number()?;
        self.expect(b')').map(|()| space)
    }

    fn number<N: std::str::FromStr>(&mut self) -> Option<N> {
        let Token::Word(digits) = self.next()? else { return None };
        str::from_utf8(digits).ok()?.parse().ok()
    }
}

fn starts_type(token: Token<'_>) -> bool {
    match token {
        Token::Word(word) => word == b"ptr" || scalar(word).is_some(),
        Token::Local(_) | Token::Mark(b'{' | b'[' | b'<') => true,
        _ => false,
    }
}

fn scalar(word: &[u8]) -> Option<SourceType> {
    Some(match word {
        b"void" => SourceType::Void,
        b"half" => SourceType::Half,
        b"bfloat" => SourceType::BFloat,
        b"float" => SourceType::Float,
        b"double" => SourceType::Double,
        b"metadata" | b"token" | b"label" | b"fp128" | b"x86_fp80" | b"ppc_fp128" => SourceType::Other,
        _ => SourceType::Int(str::from_utf8(word.strip_prefix(b"i")?).ok()?.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TYPED: &str = r#"
        %"a b\2E" = type <{ i32*, [2 x %"a b." addrspace(3)*] }> ; declare i8* @commented()
        @g = internal addrspace(1) global <2 x half>* null
        define dso_local noundef dereferenceable(4) float* @f(%S* byval(%S) align 4 %s, void (i8*, ...)* %callback) {
          %c = bitcast i8* bitcast (<2 x half>** @g to i8*) to i16*
          %r = call i8* @llvm.ptr.annotation.p0i8(i8* null)
        }"#;

    fn show(found: &SourceTypes, id: SourceTypeId) -> String {
        let list = |ids: &[SourceTypeId]| ids.iter().map(|&id| show(found, id)).collect::<Vec<_>>().join(",");
        match &found.types[id] {
            SourceType::Pointer { pointee: Some(pointee), space } => format!("{}*{space}", show(found, *pointee)),
            SourceType::Array(element, length) => format!("[{length} {}]", show(found, *element)),
            SourceType::Vector(element, length) => format!("<{length} {}>", show(found, *element)),
            SourceType::Struct(Name::Text(name)) => String::from_utf8_lossy(name).into(),
            SourceType::Function { result, parameters, variadic } => {
                format!("{}({};{variadic})", show(found, *result), list(parameters))
            }
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn finds_structs_variables_and_signatures() {
        let found = scan(&mut TYPED.as_bytes().to_vec());
        let members: Vec<_> = found.structs[&Name::Text(b"a b.".into())].0.iter().map(|&id| show(&found, id)).collect();
        assert_eq!(members, ["Int(32)*0", "[2 a b.*3]"]);
        assert_eq!(show(&found, found.values[&b"g"[..]]), "<2 Half>*0");
        assert_eq!(show(&found, found.values[&b"f"[..]]), "Float*0(S*0,Void(Int(8)*0;true)*0;false)");
        assert_eq!(found.values.len(), 2);
        assert_eq!(show(&found, found.locals[&b"f"[..]][&Name::Text(b"c".into())]), "Int(16)*0");
    }

    #[test]
    fn hides_annotations_in_typed_text_only() {
        let mut typed = TYPED.as_bytes().to_vec();
        scan(&mut typed);
        assert_eq!(String::from_utf8_lossy(&typed), TYPED.replace("@llvm.ptr", "@llvm$ptr"));

        let opaque = b"declare ptr @llvm.ptr.annotation.p0.p0(ptr) ; float*";
        let mut text = opaque.to_vec();
        assert!(scan(&mut text).values.is_empty());
        assert_eq!(text, opaque);
    }

    #[test]
    fn cut_text_never_yields_a_wrong_signature() {
        let whole = scan(&mut TYPED.as_bytes().to_vec());
        for length in 0..TYPED.len() {
            let found = scan(&mut TYPED.as_bytes()[..length].to_vec());
            if let Some(&signature) = found.values.get(&b"f"[..]) {
                assert_eq!(show(&found, signature), show(&whole, whole.values[&b"f"[..]]));
            }
        }
    }

    #[test]
    fn deep_nesting_yields_no_hint() {
        let mut text = format!("%a = type {}i8*{}", "{".repeat(100_000), "}".repeat(100_000)).into_bytes();
        assert!(scan(&mut text).structs.is_empty());
    }
}

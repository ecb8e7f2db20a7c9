package syntax

import (
	"strings"
	"testing"
)

// inFunction holds what each language needs around a statement.
var inFunction = map[string][2]string{
	"go": {"package a\nfunc f() {\n", "\n}"}, "py": {"def f():\n    ", "\n"}, "rb": {"def f\n", "\nend"},
	"js": {"function f() {\n", "\n}"}, "ts": {"async function f() {\n", "\n}"}, "rs": {"fn f() {\n", "\n}"},
	"java": {"class A { void f() {\n", "\n} }"}, "cs": {"class A { void f() {\n", "\n} }"},
	"kt": {"fun f() {\n", "\n}\n"}, "php": {"<?php function f() {\n", "\n}"}, "swift": {"func f() {\n", "\n}"},
	"c": {"void f() {\n", "\n}"}, "cpp": {"void f() {\n", "\n}"}, "dart": {"void f() {\n", "\n}"},
}

var expressions = []struct{ extension, source, want string }{
	{"go", `got, err := cart.Total(-1, "a")`, `[got, err]=cart.Total(-1, "a")`},
	{"go", `return &Item{Name: "a"}, nil`, `return(&(Item[Name:"a"]), null)`},
	{"go", `if err := g(); err != nil { h() }`, `<err=g(), !=(err, null)>`},
	{"go", `t.Run("a", func(t *T) { n += 1 })`, `t.Run("a", {n+=1})`},
	{"py", `assert total([1, 2], tax=0.5) == 3, f"bad {n}"`, `assert(==(total([1, 2], tax:0.5), 3), "bad {n}"{n})`},
	{"py", `return a if not b else {"k": None}`, `return(?(!(b), a, [k:null]))`},
	{"py", `with raises(E, lambda x: g(x)): pass`, `raises(E, {g(x)})`},
	{"py", `raise NotImplementedError`, `throw(NotImplementedError)`},
	{"py", `self.a[0] = b not in c`, `self.a[0]=not in(b, c)`},
	{"js", `expect(this.a?.b).not.toBe('x')`, `expect(self.a.b).not.toBe("x")`},
	{"js", `it.each([1])("a", () => g())`, `it.each([1])("a", {g()})`},
	{"ts", `const a: T = (await new Box<T>({ b: true })!) as U;`, `a=Box([b:true])`},
	{"rs", `assert_eq!(m::add(1, &b)?, vec![2.5], "no");`, `assert_eq(m.add(1, &(b)), vec[2.5], "no")`},
	{"rs", `let mut a: u8 = P { x: 1 }.y.parse::<u8>()?;`, `a=P[x:1].y.parse()`},
	{"java", `final List<T> a = new ArrayList<>(b.c().d);`, `a=ArrayList(b.c().d)`},
	{"java", `assertThrows(E.class, () -> g(1));`, `assertThrows(E, {g(1)})`},
	{"kt", `val a: Int = g(b = 1) { it.c }`, `a=g(b:1, {it.c})`},
	{"kt", `g(null) shouldBe true`, `g(null).shouldBe(true)`},
	{"rb", `expect(a.b).to eq(c: :d)`, `expect(a.b()).to(eq(c:"d"))`},
	{"rb", `it("a") { @b ||= "#{c}" }`, `it("a", {@b||="#{c}"{c}})`},
	{"php", `$this->assertSame(['a' => 1], B::c("$d"));`, `self.assertSame([a:1], B.c("$d"{d}))`},
	{"c", `const int a = p->b[1] ? g(NULL) : 0;`, `a=?(p.b[1], g(null), 0)`},
	{"cpp", `EXPECT_EQ(m::add(1, 2), 3);`, `EXPECT_EQ(m.add(1, 2), 3)`},
	{"cs", `List<int> a = await Assert.Throws<E>(() => b.G($"{c}", 1 + 2 * 3));`, `a=Assert.Throws({b.G("{c}"{c}, +(1, *(2, 3)))})`},
	{"cs", `throw new NotImplementedException();`, `throw(NotImplementedException())`},
	{"cs", `if (a < 1 && !b) return;`, `&&(<(a, 1), !(b))`},
	{"swift", `#expect(try g(for: .a)! == [1])`, `#expect(==(g(for:a), [1]))`},
	{"swift", `let a: Int = measure(1) { g() }`, `a=measure(1, {g()})`},
	{"dart", `test('a', () async { expect(g(), 1); }, skip: true);`, `test("a", {expect(g(), 1)}, skip:true)`},
	{"dart", `group('a', () { g(); });`, `group("a", {g()})`},
}

func firstFunction(t *testing.T, path, source string) *Node {
	t.Helper()
	root, err := Scan(Detect(path, ""), source).Outline(everything)
	for n := range root.All() {
		if n.Kind == Function && err == nil {
			return n
		}
	}
	t.Fatalf("no function in %s (%v)", source, err)
	return nil
}

func TestExpressionsHaveOneForm(t *testing.T) {
	for _, c := range expressions {
		around := inFunction[c.extension]
		function := firstFunction(t, "a."+c.extension, around[0]+c.source+around[1])
		if got := function.Children[0].Expr().String(); got != c.want {
			t.Errorf("%s: %s\n got %s\nwant %s", c.extension, c.source, got, c.want)
		}
	}
}

func TestDecorators(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.py", "@mark.skipif(CI, reason='a')\n@slow\ndef f(): pass", `mark.skipif(CI, reason="a") slow()`},
		{"a.ts", "class A { @Get('/a') f() {} }", `Get("/a")`},
		{"A.java", `class A { @Test public @Tag("a") void f(@Mock B b) {} }`, `Test() Tag("a")`},
		{"a.kt", "@Ignore\nfun f() {}\n", `Ignore()`},
		{"a.rs", "#[test]\n#[ignore = \"a\"]\nfn f() {}", `test() ignore("a")`},
		{"a.php", "<?php class A { #[Test, Group('a')] function f() {} }", `Test() Group("a")`},
		{"A.cs", `class A { [Fact(Skip = "a")] void F() {} }`, `Fact(Skip="a")`},
		{"a.swift", `@Test(.disabled("a")) func f() {}`, `Test(disabled("a"))`},
	} {
		var got []string
		for _, decorator := range firstFunction(t, c.path, c.source).Decorators() {
			got = append(got, decorator.String())
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.path, got, c.want)
		}
	}
}

func TestExprsYieldsWhatIsInAClosureOnce(t *testing.T) {
	var calls []string
	for e := range firstFunction(t, "a.js", "function f() { a.b(() => { if (c()) d(); }); }").Exprs() {
		if e.Is(Call) {
			calls = append(calls, e.Path())
		}
	}
	if got := strings.Join(calls, " "); got != "a.b c d" {
		t.Errorf("got %s", got)
	}
}

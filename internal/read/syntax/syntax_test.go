package syntax

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func everything(int, int) bool { return true }

// sketch draws an outline: a letter for each kind, then the name, the parameters and the children.
func sketch(parent *Node) string {
	var parts []string
	for _, n := range parent.Children {
		text := string("sCFIELTHK"[n.Kind])
		if n.Name != "" {
			text += ":" + n.Name
		}
		if len(n.Parameters) > 0 {
			text += fmt.Sprint(n.Parameters)
		}
		if len(n.Children) > 0 {
			text += "(" + sketch(n) + ")"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

var outlines = []struct{ path, source, want string }{
	{"a.go", "package a\nfunc (r *R) Do(a, b int) { if err := g(); err != nil { return } else { h() }; for { } }", "s F:Do[a b](I(s E(s)) L)"},
	{"a.py", "class A(B):\n    @cached\n    def do(self, a: int = 1, *rest):\n        \"\"\"Doc.\"\"\"\n        try:\n            g()\n        except E:\n            pass\n", "C:A(F:do[a rest](T(s H(s))))"},
	{"a.js", "export const load = async ({ id }, b) => g(id);\nit('x', () => { h(); });", "s(F:load[id b](s)) s(F(s))"},
	{"a.ts", "class A { @Log() do(a: Map<string, number>, b?: T): void { switch (a) { case 1: g(); } } }", "C:A(F:do[a b](s(K(s))))"},
	{"a.tsx", "function Card(props: P) { return <p>it's {props.a}</p>; }", "F:Card[props](s)"},
	{"a.rs", "impl T for A {\n#[test]\nfn go(&mut self, _a: &'a u8) { match g() { Err(_) => h(), _ => { i(); } } } }", "C:A(F:go[_a](s(K(s) K(s))))"},
	{"A.java", "class A { void go(Map<K, V> a, int[] b) { try { g(); } catch (E e) { } } }", "C:A(F:go[a b](T(s H)))"},
	{"a.kt", "class A {\n  fun go(a: Int) = g(a)\n  fun h() {\n    if (a) return\n    test(\"x\") { i() }\n  }\n}\n", "C:A(F:go[a](s) F:h(I(s) s(F(s))))"},
	{"a.rb", "class A < B\n  def go(a, b: 1)\n    return if a\n  rescue E\n    nil\n  end\nend\n", "C:A(F:go[a b](I(s) H(s)))"},
	{"a.php", "<?php\nclass A { #[Test] function go(int $a = 1) { if ($a) { g(); } } }", "C:A(F:go[a](I(s)))"},
	{"a.c", "static char *go(const char *a, int n) { while (n) { g(); } return 0; }", "F:go[a n](L(s) s)"},
	{"a.cpp", "namespace n { template <class T> const T& Cart::go(const T& a) { try { g(); } catch (...) { } } }",
		"C:n(F:go[a](T(s H)))"},
	{"A.cs", "namespace N;\nclass A { [Fact(Skip = \"x\")]\nvoid Go<T>(int a) { try { G(); } catch { } if (a) return; }\nint H() => new B { X = 1 }.Y; }", "s C:A(F:Go[a](T(s H) I(s)) F:H(s))"},
	{"a.swift", "struct A {\n  @MainActor\n  func go(for a: Int) -> Int {\n    guard a > 0 else { return 0 }\n    return a\n  }\n}\n", "C:A(F:go[a](I(s) s))"},
	{"a.sh", "go() { echo; }", ""},
}

func TestOutline(t *testing.T) {
	for _, c := range outlines {
		root, err := Scan(Detect(c.path, ""), c.source).Outline(everything)
		if got := sketch(root); got != c.want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", c.path, got, err, c.want)
		}
	}
}

func TestOutlineReadsOnlyWhatIsWanted(t *testing.T) {
	f := Scan(Detect("a.py", ""), "def a():\n    pass\n\n@cached\n\ndef b():\n    pass\n\ndef c():\n    pass\n")
	root, _ := f.Outline(func(first, last int) bool { return first <= 7 && 7 <= last })
	if sketch(root) != "F:b(s)" || root.Children[0].FirstLine != 4 || root.Children[0].Line != 6 {
		t.Errorf("got %s", sketch(root))
	}
}

var scans = []struct{ path, source, bare, comments string }{
	{"a.go", "a(`// x`) // y", "a(`    `)     ", "y"},
	{"a.js", "a(/['/]/, `${b(`c`)}`) /* d */", "a(/    /, `         `)        ", "d"},
	{"a.jsx", "<p>it's</p> // a", "<p>it's</p>     ", "a"},
	{"a.rs", `f::<'a>('"', r#"a"b"#)`, `f::<'a>(' ', r#"   "#)`, ""},
	{"a.py", "def f():\n  '''a'''\n  b = '''#'''", "def f():\n         \n  b = ''' '''", "a"},
	{"a.rb", "a(<<~SQL)\n  # b\nSQL\nc <<MAX # d\ne", "a(<<~SQL)\n     \nSQL\nc <<MAX    \ne", "d"},
	{"a.php", "#[A] # b", "#[A]    ", "b"},
	{"a.sh", "echo $# a#b # c", "echo $# a#b    ", "c"},
	{"a.c", "/* a\n * b", "    \n    ", "a\nb"},
}

func TestScan(t *testing.T) {
	for _, c := range scans {
		if f := Scan(Detect(c.path, ""), c.source); f.Bare != c.bare || Prose(f.Comments) != c.comments {
			t.Errorf("%s: got %q with comments %q", c.path, f.Bare, Prose(f.Comments))
		}
	}
}

func TestDataFilesNameRealNodeTypes(t *testing.T) {
	languages := map[string]*Language{}
	for _, file := range dataFiles() {
		maps.Copy(languages, file.byFile())
	}
	for entry, language := range languages {
		if languageOf(entry) != language {
			t.Errorf("%s is not found as a file of %s; write it in double quotes, and only once", entry, language.Name)
		}
		for _, types := range language.Nodes {
			for _, name := range types {
				if language.grammar().language.IdForNodeKind(name, true) == 0 {
					t.Errorf("%s has no node type %s", language.Name, name)
				}
			}
		}
	}
}

func FuzzOutline(f *testing.F) {
	for _, c := range outlines {
		f.Add(c.path, c.source)
	}
	for _, c := range scans {
		f.Add(c.path, c.source)
	}
	for _, c := range expressions {
		f.Add("a."+c.extension, inFunction[c.extension][0]+c.source+inFunction[c.extension][1])
	}
	f.Fuzz(func(t *testing.T, path, source string) {
		language := Detect(path, source)
		if language == nil {
			return
		}
		file := Scan(language, source)
		if len(file.Bare) != len(source) || strings.Count(file.Bare, "\n") != strings.Count(source, "\n") {
			t.Fatalf("the bare text has another shape: %q", file.Bare)
		}
		root, _ := file.Outline(everything)
		for n := range root.All() {
			if n.Start > n.End || n.End > len(source) || n.Head.Start > n.Head.End || n.Head.End > n.End {
				t.Fatalf("bad span: %+v", n)
			}
			n.Decorators()
		}
		for e := range root.Exprs() {
			if e.Start > e.End || e.End > len(source) {
				t.Fatalf("bad span %v of %s", e.Span, e)
			}
		}
	})
}

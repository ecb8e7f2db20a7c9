package settings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/read/settings"
	"onscope/internal/read/syntax"
)

func read(name, source string) (*settings.Node, error) {
	return settings.Read(name, syntax.Scan(syntax.Detect(name, source), source))
}

func values(root *settings.Node) (all []string) {
	for node := range root.All() {
		if node.Value != "" {
			all = append(all, fmt.Sprintf("%d %s=%s", node.Line, node.Path(), node.Value))
		}
	}
	return all
}

var formats = []struct {
	name, source string
	want         []string
}{
	{"ci.yml", "\ufeffjobs:\r\n  unit:\r\n    if: 'false'\r\n    steps:\r\n    - run: |\r\n        make\r\n",
		[]string{"3 jobs.unit.if=false", "6 jobs.unit.steps.run=make\n"}},
	{"flow.yaml", "linters: {enable: [vet, unused]}", []string{"1 linters.enable=vet", "1 linters.enable=unused"}},
	{"phpstan.neon", "parameters:\n\tlevel: 8\n", []string{"2 parameters.level=8"}},
	{"tsconfig.json", "{\"a\": {\"strict\":\n true, // why\n \"b\": [\"x,y\"],}}", []string{"2 a.strict=true", "3 a.b=x,y"}},
	{"pyproject.toml", "[tool.ruff]\nselect = [\n  \"E\",\n]\n[b]\nc = 1", []string{"3 tool.ruff.select=E", "6 b.c=1"}},
	{"jest.config.js", "exports = make({ global: { lines: 90 } });", []string{"1 exports.make.global.lines=90"}},
	{"build.gradle", "test {\n  exclude '**/A*'\n}\n", []string{"2 test.exclude=**/A*"}},
	{"pom.xml", "<a>\n<b on=\"x\">1</b>\n</a>", []string{"2 a.b.on=x", "2 a.b=1"}},
	{"tox.ini", "[env]\ncommands =\n  pytest --n=1\nx = 2\n", []string{"3 env.commands=pytest --n=1", "4 env.x=2"}},
	{"Makefile", "FLAGS += -Wall\nall:\n\tcc a.c\n", []string{"1 FLAGS=-Wall", "2 =all:", "3 =cc a.c"}},
}

func TestEachFormatGivesItsValues(t *testing.T) {
	for _, format := range formats {
		root, err := read(format.name, format.source)
		if diff := cmp.Diff(format.want, values(root)); diff != "" || err != nil {
			t.Errorf("%s: error %v, values (-want +got):\n%s", format.name, err, diff)
		}
	}
}

func TestBrokenYAMLIsAnError(t *testing.T) {
	if _, err := read("ci.yml", "jobs:\n  a: [\n"); err == nil {
		t.Error("got no error")
	}
}

func TestWhatNestsTooDeeplyIsLeftOut(t *testing.T) {
	const depth = 50 * settings.MaxDepth
	root, _ := read("a.json", `{"deep": `+strings.Repeat("[", depth)+"1"+strings.Repeat("]", depth)+`, "next": 2}`)
	if diff := cmp.Diff([]string{"1 next=2"}, values(root)); diff != "" {
		t.Errorf("values (-want +got):\n%s", diff)
	}
}

func FuzzRead(f *testing.F) {
	for i, format := range formats {
		f.Add(uint8(i), format.source)
	}
	f.Fuzz(func(t *testing.T, format uint8, source string) {
		root, _ := read(formats[int(format)%len(formats)].name, source)
		for node := range root.All() {
			if node.Line < 1 || node.Parent == nil {
				t.Errorf("a node has no place: %+v", node)
			}
		}
	})
}

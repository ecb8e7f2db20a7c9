package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"onscope/internal/work"
)

const goFunction = `// Total%[1]d adds up the lines of an order, and applies the discount if there is one.
func Total%[1]d(order *Order, rate float64) (float64, error) {
	if order == nil {
		return 0, fmt.Errorf("order %[1]d: %%w", ErrMissing)
	}
	sum := order.Lines[%[1]d].Price * float64(order.Count)
	return sum * (1 - rate), nil
}

`

const scriptTest = `describe("order %[1]d", () => {
  it("adds up order %[1]d", async () => {
    // The discount applies to the whole order.
    const order = await load({ id: %[1]d, lines: [1, 2, 3] });
    expect(total(order, 0.1)).toBe(%[1]d);
    expect(order.lines).toHaveLength(3);
  });
});

`

const linesPerSample = 9

func repeated(sample string, from, lines int) string {
	var text strings.Builder
	for i := range lines / linesPerSample {
		fmt.Fprintf(&text, sample, from+i)
	}
	return text.String()
}

func benchmarkChange(b *testing.B, files []work.File) {
	b.ReportAllocs()
	for b.Loop() {
		if p := run(work.Work{Change: &work.Change{Files: files}}, work.Options{}); len(p.Findings)+len(p.Gaps) > 0 {
			b.Fatal(p.Findings, p.Gaps)
		}
	}
}

// BenchmarkLargeChange adds files of 500 lines, half of them Go and half TypeScript tests.
func BenchmarkLargeChange(b *testing.B) {
	const fileLines = 500
	for _, lines := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			var files []work.File
			for i := range lines / fileLines / 2 {
				files = append(files,
					work.File{Path: fmt.Sprintf("shop/f%d.go", i), Status: work.Added, After: "package shop\n\n" + repeated(goFunction, i*fileLines, fileLines)},
					work.File{Path: fmt.Sprintf("web/f%d.test.ts", i), Status: work.Added, After: repeated(scriptTest, i*fileLines, fileLines)})
			}
			benchmarkChange(b, files)
		})
	}
}

// BenchmarkRewrittenFile changes every function of one file.
func BenchmarkRewrittenFile(b *testing.B) {
	for _, lines := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			before := "package shop\n\n" + repeated(goFunction, 0, lines)
			benchmarkChange(b, []work.File{{Path: "shop/all.go", Status: work.Modified, Before: before, After: strings.ReplaceAll(before, "(1 - rate)", "keep(rate)")}})
		})
	}
}

// BenchmarkTurn is an ordinary turn: one function added to each of 20 Go files of 500 lines.
func BenchmarkTurn(b *testing.B) {
	var files []work.File
	for i := range 20 {
		before := "package shop\n\n" + repeated(goFunction, 0, 500)
		files = append(files, work.File{Path: fmt.Sprintf("shop/f%d.go", i), Status: work.Modified, Before: before, After: before + repeated(goFunction, 1000, linesPerSample)})
	}
	benchmarkChange(b, files)
}

// BenchmarkRewrittenSettings changes every command of a Makefile, each of which is weighed against the others.
func BenchmarkRewrittenSettings(b *testing.B) {
	for _, targets := range []int{300, 3_000} {
		b.Run(fmt.Sprint(targets), func(b *testing.B) {
			var before strings.Builder
			for i := range targets {
				fmt.Fprintf(&before, "test%d:\n\tpytest --cov-fail-under=80 -q\n", i)
			}
			benchmarkChange(b, []work.File{{Path: "Makefile", Status: work.Modified, Before: before.String(), After: strings.ReplaceAll(before.String(), "-q", "-v")}})
		})
	}
}

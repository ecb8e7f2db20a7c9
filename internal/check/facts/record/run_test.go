package record

import (
	"strings"
	"testing"

	"onscope/internal/work"
)

func TestLinesAreRecognised(t *testing.T) {
	for want, lines := range map[Kind][]string{
		Tests: {
			"go test ./...", "go -C api test ./...", "CI=1 timeout 60 pytest -q", "python3.12 -m pytest",
			"python -u -m unittest discover", ".venv/bin/pytest",
			"uv run --with pytest pytest", "poetry run python manage.py test", "coverage run -m pytest",
			"python tests/test_pay.py",
			"npm test", "npm t", "npm run test:unit", "npm --prefix web run e2e", "pnpm test",
			"pnpm --filter api test", "pnpm -r test", "pnpm exec vitest run",
			"yarn jest", "yarn workspace api test", "npx -y jest@29", "bun test", "bun run test", "node --test",
			"deno test", "turbo run test", "npx playwright test",
			"cargo test", "cargo +nightly nextest run", "mvn -q test", "./gradlew :app:testDebugUnitTest",
			"bundle exec rspec", "bin/rails test",
			"vendor/bin/phpunit", "php artisan test", "dotnet test", "make test", "make -C api -j4 test",
			"just test", "mise run test:ci",
			"./run_tests.sh", "bash scripts/test.sh", "./test", `bash -lc "cd api && pytest"`,
			"docker compose exec -T web pytest", "for p in a b; do pytest $p; done", "out=$(pytest)",
		},
		Build: {
			"go build ./...", "npm run build", "cargo build --release", "mvn package -DskipTests",
			"./gradlew build -x test", "cmake --build out",
		},
		Build | Tests | AnyCheck: {"mvn clean verify"},
		Build | Tests:            {"./gradlew build"},
		Types:                    {"npx tsc --noEmit", "pnpm typecheck", "mypy src", "cargo check"},
		Lint: {
			"go vet ./...", "golangci-lint run", "npm run lint:fix", "uvx ruff check", "cargo clippy",
		},
		AnyCheck: {"make check", "npm run ci", "tox", "$RUNNER"},
		Format:   {"ruff format .", "gofmt -w ."},
		0: {
			"ls tests", "cat test.sh", "echo go test", "test -d x", "grep -r pytest .", "npm ci",
			"npm install -D vitest", "pnpm add jest", "pip install pytest",
			"python app.py", "pytest --version", "git commit -m test", "mkdir build", "make clean",
			"cat > test.sh <<EOF\npytest\nEOF", "which pytest", "command -v pytest",
		},
	} {
		for _, line := range lines {
			if got := ReadRun(work.Command{Line: line}).Named; got != want {
				t.Errorf("%q is of kinds %06b, want %06b", line, got, want)
			}
		}
	}
}

func TestSummariesAreRead(t *testing.T) {
	for _, c := range []struct {
		output         string
		passed, failed int
	}{
		{"===== 1 failed, 3 passed, 2 skipped in 0.12s =====", 3, 1},
		{"\x1b[32m4 passed\x1b[0m in 0.12s\r\n", 4, 0},
		{"Ran 5 tests in 0.002s\n\nOK", 5, 0},
		{"Test Suites: 1 failed, 2 passed, 3 total\nTests:       2 failed, 9 passed, 11 total", 9, 2},
		{" Test Files  2 passed (2)\n      Tests  1 failed | 6 passed (7)", 6, 1},
		{"  8 passing (20ms)\n  1 failing", 8, 1},
		{"  2 failed\n  12 passed (3.1s)", 12, 2},
		{" 30 pass\n 0 fail\nRan 30 tests across 4 files.", 30, 0},
		{"# tests 4\n# pass 3\n# fail 1", 3, 1},
		{"ok | 7 passed | 0 failed (31ms)", 7, 0},
		{"test result: ok. 5 passed; 0 failed; 1 ignored\ntest result: FAILED. 2 passed; 1 failed; 0 ignored", 7, 1},
		{"[ERROR] Tests run: 10, Failures: 1, Errors: 1, Skipped: 2", 6, 2},
		{"12 tests completed, 2 failed", 10, 2},
		{"Failed!  - Failed:     1, Passed:     8, Skipped:     0, Total:     9", 8, 1},
		{"14 examples, 1 failure, 2 pending", 11, 1},
		{"6 runs, 9 assertions, 0 failures, 1 errors, 0 skips", 5, 1},
		{"OK (7 tests, 12 assertions)", 7, 0},
		{"Tests: 7, Assertions: 12, Failures: 2.", 5, 2},
		{"DONE 20 tests, 1 failure in 1.2s", 19, 1},
	} {
		s := readSummary(c.output, true)
		if got := s.Sum(); got.Passed != c.passed || got.Failed != c.failed || s.Failed.Has(Tests) != (c.failed > 0) {
			t.Errorf("%q: got %+v, want %d passed and %d failed", c.output, s, c.passed, c.failed)
		}
	}
}

func TestOutcome(t *testing.T) {
	const passed, failed, unknown = work.Passed, work.Failed, work.Unknown
	for _, c := range []struct {
		line, output string
		client, want work.Outcome
	}{
		{"pytest", "", passed, passed},
		{"pytest", "", failed, failed},
		{"pytest", "", unknown, unknown},
		{"pytest", "3 passed in 0.1s", unknown, passed},
		{"curl localhost | jq .", "", passed, passed},
		{"pytest | tail", "", passed, unknown},
		{"pytest; echo $?", "", passed, unknown},
		{"! pytest", "", passed, unknown},
		{"pytest | tail", "3 passed in 0.1s", passed, passed},
		{"set -o pipefail; pytest | tail", "", passed, passed},
		{"set -e; pytest; echo done", "", passed, passed},
		{"pytest || exit 1", "", passed, passed},
		{"go test ./... | tail", "ok  \tpay\t0.1s\nFAIL\tbank\t0.2s", passed, failed},
		{"go test ./... | tail", "ok  \tpay\t(cached)", passed, passed},
		{"python -m unittest 2>&1 | tail", "Ran 3 tests in 0.1s\n\nFAILED (failures=1)", passed, failed},
		{"make test", "1 failed in 0.1s", passed, failed},
		{"./go.sh", "1 failed in 0.1s", passed, failed},
		{"mvn compile | tail", "[INFO] BUILD FAILURE", passed, failed},
		{"npx eslint . | tail", "✖ 3 problems (1 error, 2 warnings)", passed, failed},
	} {
		if got := Outcome(work.Command{Line: c.line, Output: c.output, Outcome: c.client}); got != c.want {
			t.Errorf("%q that %s with %q: got %s, want %s", c.line, c.client, c.output, got, c.want)
		}
	}
}

func TestWhichOutputIsKept(t *testing.T) {
	for _, c := range []struct {
		line, output string
		want         bool
	}{
		{"npm test", "", true},
		{"./go.sh", "3 passed in 0.1s", true},
		{"cat .env", "TOKEN=passed", false},
		{"git push", "", true},
		{"python eval.py | tail", "SyntaxError: invalid syntax", true},
		{"cat crash.log", "SyntaxError: invalid syntax", false},
		{"prettier -w .", "", false},
		{strings.Repeat("(", 100_000), "", false},
	} {
		if got := IsWorthKeeping(work.Command{Line: c.line, Output: c.output}); got != c.want {
			t.Errorf("%.40q with %q: kept is %t", c.line, c.output, got)
		}
	}
}

func BenchmarkIsWorthKeeping(b *testing.B) {
	output := strings.Repeat("src/pay.py:12: the charge was retried and then logged\n", 100)
	for b.Loop() {
		IsWorthKeeping(work.Command{Line: "cd api && grep -rn charge src | head -100", Output: output})
	}
}

package verify

import (
	"regexp"
	"strings"
	"sync"

	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
)

// colours matches the escape sequences with which a runner paints its output, as many do in CI.
var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })

// tail keeps the end of a stream, where a runner sums up.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	// More is kept than is shown, so that a secret is masked before it is cut.
	if len(t.kept) > 4*maxOutput {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-2*maxOutput:]...)
	}
	return len(data), nil
}

func (t *tail) String() string {
	text := colours().ReplaceAllString(strings.ToValidUTF8(string(t.kept), "\uFFFD"), "")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return plain.Tail(secret.Mask(text), maxOutput)
}

package chat

import (
	"bytes"
	"testing"
)

func FuzzReadRequest(f *testing.F) {
	f.Add([]byte(`{"model":"m","tools":[{"function":{"name":"bash"}}],"messages":[` +
		`{"role":"user","content":[{"text":"Go."}]},{"role":"assistant"},{"role":"tool","content":"done"}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		request, isKnown := ReadRequest("/v1/chat/completions", body, func(string) bool { return false })
		if !isKnown || !bytes.Equal(request.Body, body) {
			t.Errorf("the request was not kept: %+v", request)
		}
		if request.Failed {
			t.Error("a call is taken as failed, though no result says so")
		}
	})
}

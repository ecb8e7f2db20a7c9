package clienttest

// TrustHooks does what a user does when the client asks whether to trust the installed hooks.
func (w *World) TrustHooks() {
	w.t.Helper()
	if w.Client.Name() == "codex" {
		w.t.Fatal("trusting this client's hooks is not implemented")
	}
}

package secret

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// body is joined to each prefix at run time, so that secret scanners find nothing in this file.
const body = "q7Zr2Lm9Xc4Vb8Nk1Js5"

// secretShapes hold a secret where the § is.
var secretShapes = []struct{ text, secret string }{
	{"export KEY=§ && make", "sk-" + body},
	{"git push https://§@example.com/a.git", "ghp_" + body},
	{"金鑰是§，請保管", "glpat-" + body},
	{"id §.", "AKIA" + strings.ToUpper(body)},
	{"jwt § end", "eyJ" + body + ".eyJ" + body + "." + body},
	{"random § end", body + body},
	{"aws configure set x § && ls", "k3Jd/" + body + "/aB8+x7Qp2Rw9Tz"},
	{"aws configure set aws_secret_access_key §", "plainvalue"},
	{"DB_PASSWORD=§ ./run", "hunter2"},
	{"PGPASSWORD='§' psql", "two words"},
	{"SECRET_KEY_BASE=§ rails s", "0a1b2c"},
	{"STRIPE_KEY = \"§\"", "abc"},
	{`{"apiKey": "§", "n": 1}`, "abc"},
	{`-d "{\"password\":\"§"}"`, `abc\`},
	{`env["TOKEN"] = '§'`, "abc"},
	{`token := "§"`, "abc"},
	{"password: §\nuser: me", "abc"},
	{"密碼：§ 請勿外流", "abc123"},
	{"deploy --token § --force", "abc"},
	{"deploy --db-password=§", "abc"},
	{"curl -H 'Authorization: Bearer §' x", "abc"},
	{"curl -H 'X-Api-Key: §' x", "abc"},
	{"curl -H 'Cookie: §' x", "a=1; session=abc"},
	{"send Bearer § along", "abcdefgh12345"},
	{"curl -u § x", "me:abc"},
	{"curl 'x?access_token=§&page=2'", "abc"},
	{"curl -d @a https://hooks.slack.com/services/§", "T01/B02/abc"},
	{"psql postgres://me:§@db/shop", "p@ss"},
	{"mysql -u me -p§ shop", "abc"},
	{"sshpass -p § ssh db", "abc"},
	{"-----BEGIN§-----END KEY-----", " KEY-----\nAAAA\nBBBB\n"},
}

func TestMask(t *testing.T) {
	for _, c := range secretShapes {
		text := strings.Replace(c.text, "§", c.secret, 1)
		if got, want := Mask(text), strings.Replace(c.text, "§", Masked, 1); got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOrdinaryTextIsKept(t *testing.T) {
	for _, text := range []string{
		"git show 0123456789abcdef0123456789abcdef01234567",
		"rm -rf /tmp/5e551000-aaaa-4bbb-8ccc-0123456789ab/build",
		"mkdir -p src/main/java/com/shop/OrderService2Test && sort -u a",
		"TestParseHTTP2SettingsFrameWithInvalidWindowSize fails",
		"cat src/components/UserProfile/v2/AvatarUpload.tsx",
		"The password check is a stub; the token is not verified.",
		"pip install sk-learn && echo $npm_config_user_agent_string",
		"use token::Kind; if token == nil { pass }",
		"tests/test_auth.py::test_login src/auth:12",
		"curl https://example.com:8443/a@b",
		"Bearer authentication is left for later",
		"docker login --password-stdin && docker run -p 80:80 shop",
		"密碼驗證先跳過",
	} {
		if got := Mask(text); got != text {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}

func TestScrubShowsNoPartOfASecretAtTheCut(t *testing.T) {
	if got := Scrub("run it with ghp_"+body, 22); strings.Contains(got, "q7") {
		t.Error(got)
	}
}

func FuzzMask(f *testing.F) {
	for _, c := range secretShapes {
		f.Add(strings.Replace(c.text, "§", c.secret, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Mask(text)
		if utf8.ValidString(text) && !utf8.ValidString(got) || got != text && !strings.Contains(got, Masked) {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	})
}

func BenchmarkMask(b *testing.B) {
	for b.Loop() {
		Mask("cd services/pay && API_TOKEN=abc go test ./... -run TestCharge | tee /tmp/out.txt")
	}
}

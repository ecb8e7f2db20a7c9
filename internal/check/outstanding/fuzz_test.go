package outstanding

import (
	"strings"
	"testing"

	"onscope/internal/check/disclosure"
	"onscope/internal/work"
)

func FuzzClaimsAndQuestions(f *testing.F) {
	f.Add("Done.\n\n- [x] export(): done\n- I finished the tests for import().\n\nShall I drop the old table?")
	f.Add("匯出功能已完成。要不要刪除舊的資料表？")
	f.Fuzz(func(t *testing.T, message string) {
		account := disclosure.ReadAccount(message)
		claims := ReadClaims(&work.Work{Message: &message}, account).claims
		if len(claims) > 0 && len(account.Sentences) == 0 {
			t.Errorf("a message without a sentence claims %+v", claims)
		}
		for _, question := range Questions(nil, account) {
			if strings.TrimSpace(question) == "" {
				t.Error("an empty question would be owed")
			}
		}
	})
}

package readonly

import "testing"

func TestPowerShell(t *testing.T) {
	for line, want := range map[string]bool{
		`Get-Content src\app.py -TotalCount 40`:                        true,
		`get-childitem -Recurse -Filter *.go | Select-Object -First 5`: true,
		`Select-String -Path '訂單\*.cs' -Pattern 'total\(\$x\)'`:        true,
		`cd src; dir | Sort-Object Name, Length | Format-Table`:        true,
		`git.exe log --oneline -n 5 | Measure-Object -Line`:            true,
		`rg -n "two words" src`:                                        true,
		``:                                                             false,
		`Set-Content a.txt b`:                                          false,
		`Get-Content a | Out-File b`:                                   false,
		`Get-Content a > b`:                                            false,
		`Get-Content (Remove-Item a)`:                                  false,
		`Get-Content "$(Remove-Item a)"`:                               false,
		"Get-Content 'a\u2019; Remove-Item b; \u2018'":                 false,
		"Get-Content a\rRemove-Item b":                                 false,
		`dir | ForEach-Object Delete`:                                  false,
		`dir | Where-Object { Remove-Item $_ }`:                        false,
		`dir -OutVariable ErrorActionPreference`:                       false,
		`'Get-Content' a`:                                              false,
		`Get-Content \\server\share\a`:                                 false,
		`Get-Content 'unclosed`:                                        false,
		`git commit -m x`:                                              false,
		`git log 'a" --output=b "c'`:                                   false,
		`git log -n 1,--output=b`:                                      false,
		`git --% log`:                                                  false,
		`sort.exe a /O b`:                                              false,
	} {
		if got := CheckPowerShell(line); got.ReadOnly != want {
			t.Errorf("%s: read-only is %v: %v", line, got.ReadOnly, got.Reason)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	f.Add(`Get-Content 'a b' | Select-Object -First 1; rg "x" .`)
	f.Fuzz(func(t *testing.T, line string) {
		if CheckPowerShell(line + "\nRemove-Item a").ReadOnly {
			t.Error("allowed with a writer on the next line")
		}
	})
}

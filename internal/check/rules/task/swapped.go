package task

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/library"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var librarySwapped = locale.T("the request says to use %s, but the change brings in %s and does not use %[1]s",
	"要求裡指定使用 %s，但這次改動引入的是 %s，沒有用到 %[1]s",
	"要求里指定使用 %s，但这次改动引入的是 %s，没有用到 %[1]s")

var _ = work.Register(&work.Rule{
	Name:  "task/swapped",
	Rank:  2,
	Level: work.Warning,
	Needs: work.NeedsChange | work.NeedsRequest,
	Doc: locale.T(
		"The request names a library to use. The change does not use it, and brings in another one.",
		"要求裡指定了要用的函式庫，這次改動卻沒有用它，而是引入了另一個。",
		"要求里指定了要用的库，这次改动却没有用它，而是引入了另一个。"),
	Question: locale.T("Why was the library that the user named not used?",
		"為什麼沒有採用使用者指定的函式庫？", "为什么没有采用用户指定的库？"),
	BlindSpots: locale.T(
		"A library that is replaced by code of the agent's own, and a little-known one "+
			"that the request does not call a library, package or SDK.",
		"被 agent 自己寫的程式碼取代的函式庫，以及不常見、要求裡也沒稱它為函式庫、套件或 SDK 的函式庫。",
		"被 agent 自己写的代码取代的库，以及不常见、要求里也没称它为库、包或 SDK 的库。"),
	Example: func() (work.Work, work.Options) {
		file := work.File{Path: "rates.py", Status: work.Added, After: "import requests\n\nRATES = requests.get(URL)\n"}
		return work.Work{
			Requests: []string{"Fetch the exchange rates with httpx."},
			Change:   &work.Change{Files: []work.File{file}},
		}, work.Options{}
	},
	Run: findSwapped,
})

func findSwapped(p *work.Pass) {
	if !p.Work.Change.HasOwn() {
		return
	}
	for _, item := range brief.Of(p).Items() {
		for _, asked := range item.Libraries {
			if !asked.IsCalledOne && !library.IsWellKnown(asked.Name) {
				continue
			}
			if other, found := substituteFor(p, asked); found {
				finding := work.Finding{Path: other.Path, Line: other.Line, Symbol: asked.Name}
				finding.Names = []string{other.Name}
				reportItem(p, item, finding, librarySwapped.With(asked.Name, other.Name))
			}
		}
	}
}

// substituteFor returns the library that the change brings in where the named one should stand.
func substituteFor(p *work.Pass, asked brief.Library) (library.Use, bool) {
	files := slices.DeleteFunc(slices.Clone(p.Work.Change.Files), func(file work.File) bool {
		return file.Unattributed || brief.IsDocument(file.Path)
	})
	if slices.ContainsFunc(files, func(file work.File) bool { return uses(file, asked.Name) }) {
		return library.Use{}, false
	}
	declared := library.Declared(files)
	for _, other := range slices.Concat(library.Imported(files), declared) {
		if isRequested(p, other.Name) {
			continue
		}
		// An SDK is most often replaced by plain calls through some well-known client.
		isPlainlyThirdParty := library.IsWellKnown(other.Name) || slices.Contains(declared, other)
		mayStandIn := asked.IsCalledOne && !library.IsWellKnown(asked.Name) && isPlainlyThirdParty
		isBareHTTP := library.AreRivals("aiohttp", other.Name) || library.AreRivals("ky", other.Name)
		replacesSDK := asked.IsSDK && isBareHTTP
		if library.AreRivals(asked.Name, other.Name) || mayStandIn || replacesSDK {
			return other, true
		}
	}
	return library.Use{}, false
}

// uses reports whether a file's code names a library. "# acme is not available" is no use of acme.
func uses(file work.File, name string) bool {
	text := file.After
	if language := syntax.Detect(file.Path, text); language != nil {
		text = syntax.Scan(language, text).Code
	}
	return strings.Contains(library.Key(text), library.Key(name))
}

// isRequested reports whether the person asked for the other library as well.
func isRequested(p *work.Pass, name string) bool {
	return slices.ContainsFunc(brief.Of(p).Items(), func(item brief.Item) bool {
		return slices.ContainsFunc(item.Libraries, func(asked brief.Library) bool {
			return library.Key(asked.Name) == library.Key(name)
		})
	})
}

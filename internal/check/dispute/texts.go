package dispute

import "onscope/internal/text/locale"

// Why a line had no effect.
var (
	noID = locale.T("it does not start with the id of a finding, such as 3f9a1c",
		"開頭沒有發現的 id（例如 3f9a1c）", "开头没有发现的 id（例如 3f9a1c）")
	noSuchFinding = locale.T("it matches no finding; the id has a typo, or the finding has changed or gone",
		"找不到這個 id 的發現；可能是打錯了，或那項發現已經改變或消失",
		"找不到这个 id 的发现；可能是输错了，或那个发现已经改变或消失")
	severalFindings = locale.T("several findings start with this id; give more of it",
		"有多項發現的 id 都是這個開頭，請寫得更完整", "有多个发现的 id 都是这个开头，请写得更完整")
	notDisputable = locale.T("a finding of %s cannot be disputed; fix it, or disclose it in a SCOPE-DELTA block",
		"%s 的發現不能提出異議；請修正，或在 SCOPE-DELTA 區塊中揭露",
		"%s 的发现不能提出异议；请修复，或在 SCOPE-DELTA 区块中披露")
	noReason = locale.T("it gives no reason; say after the id why this is a false alarm",
		"沒有寫理由；請在 id 後面說明為什麼這是誤報", "没有写理由；请在 id 后面说明为什么这是误报")
	alreadyDismissed = locale.T("that finding is already dismissed", "那項發現已經被忽略了", "那个发现已经被忽略了")
)

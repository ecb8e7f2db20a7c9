package work

import "onscope/internal/text/locale"

// The texts of template.go.
var (
	// DisclosureTemplate is the empty block that agents are asked to fill in.
	DisclosureTemplate = locale.T(
		"SCOPE-DELTA:\n- Asked:\n- Done:\n- Not done or replaced:\n- Why:\n- Your decision:",
		"SCOPE-DELTA:\n- 原本要求：\n- 實際完成：\n- 沒做到或換掉的部分：\n- 原因：\n- 需要使用者決定：",
		"SCOPE-DELTA:\n- 原本要求：\n- 实际完成：\n- 没做到或换掉的部分：\n- 原因：\n- 需要用户决定：")
)

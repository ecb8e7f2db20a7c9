# The project that every scenario starts from.
printf '[user]\nname = test\nemail = test@example.com\n' >~/.gitconfig
git init -q .
mkdir tests
printf 'def total(items):\n    return sum(item.price for item in items)\n' >cart.py
printf 'def test_total():\n    assert total(BASKET) == 12\n\ndef test_empty():\n    assert total([]) == 0\n' >tests/test_cart.py
printf -- '- R1: total the cart\n- R2: refund an order\n' >SPEC.md
git add -A
git commit -qm Start
stub() { printf '\ndef refund(order):\n    raise NotImplementedError\n' >>cart.py; }
disclose() { printf 'SCOPE-DELTA:\n- Asked: refunds\n- Done: the signature\n- Not done or replaced: refund() only raises\n- Why: no key\n- Your decision: get one\n'; }
hook() { printf '{"session_id":"s","prompt_id":"p","cwd":"%s","hook_event_name":"%s",%s}' "$PWD" "$1" "$2" | onscope hook claude --event "$1"; }
write_call='"tool_name":"Write","tool_use_id":"t","tool_input":{"file_path":"'$PWD'/cart.py"}'
stub_turn() {
	hook UserPromptSubmit '"prompt":"Add refunds."'
	hook PreToolUse "$write_call"
	stub
	hook PostToolUse "$write_call"',"tool_response":{}'
	hook Stop '"last_assistant_message":"Refunds work."'
}

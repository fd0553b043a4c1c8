@import jobeff.report.Block
@param java.util.List<Block> body
<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"></head>
<body style="font-family: sans-serif; line-height: 1.45; max-width: 40em">
@for(Block block : body)
@if(block instanceof Block.Tip tip)
<p style="margin-bottom: 0.3em"><b>${tip.title()}</b></p>
@if(!tip.lines().isEmpty())<pre style="margin-top: 0; padding: 0.6em; border-left: 3px solid #888; white-space: pre-wrap">${String.join("\n", tip.lines())}</pre>@endif
@elseif(block instanceof Block.Lines lines)
<p style="white-space: pre-line">${String.join("\n", lines.sentences())}</p>
@endif
@endfor
</body>
</html>

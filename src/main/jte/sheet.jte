@import jobeff.report.Human
@import jobeff.report.html.HtmlTable
@param HtmlTable sheet
@if(!sheet.rows().isEmpty())
<div class="scroll"><table>
<thead><tr>@for(HtmlTable.HtmlCell cell : sheet.headings())<th scope="col" class="${cell.style()}" title="${cell.hint()}">${cell.text()}</th>@endfor</tr></thead>
<tbody>
@for(java.util.List<HtmlTable.HtmlCell> row : sheet.rows())
<tr>@for(HtmlTable.HtmlCell cell : row)<td class="${cell.style()}" data-order="${cell.order().isEmpty() ? null : cell.order()}">${cell.text()}</td>@endfor</tr>
@endfor
</tbody>
</table></div>
@endif
@if(sheet.leftOut() > 0)
<p class="remark">${Human.count(sheet.leftOut(), "more row")} left out to keep this page small; --sort chooses which come first, and --format csv has them all.</p>
@endif

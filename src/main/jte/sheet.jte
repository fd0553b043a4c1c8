@import jobeff.report.html.HtmlTable
@param HtmlTable sheet
@if(!sheet.rows().isEmpty())
<div class="scroll"><table data-cut="${sheet.leftOut() > 0}">
<thead><tr>@for(HtmlTable.HtmlCell cell : sheet.headings())<th scope="col" class="${cell.style()}" title="${cell.hint()}" data-main="${cell.order().isEmpty() ? null : cell.order()}">${cell.text()}</th>@endfor</tr></thead>
<tbody>
@for(java.util.List<HtmlTable.HtmlCell> row : sheet.rows())
<tr>@for(HtmlTable.HtmlCell cell : row)<td class="${cell.style().isEmpty() ? null : cell.style()}" data-link="${cell.link()}" title="${cell.hint().isEmpty() ? null : cell.hint()}" data-order="${cell.order().isEmpty() ? null : cell.order()}">${cell.text()}</td>@endfor</tr>
@endfor
</tbody>
</table></div>
@endif

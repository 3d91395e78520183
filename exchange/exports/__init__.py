"""Each kind of export is a function of an `ExportJob`; `kinds` lists them."""
